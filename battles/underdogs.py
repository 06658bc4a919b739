"""U2 to U4, for a battle whose muster has closed."""

from battles.models import Battle
from battles.selectors import names, table_of
from ledger.books import Books
from playbook import underdogs
from playbook.words import counted, listed


def find_underdogs(books: Books, battle: Battle) -> str:
    table, called = table_of(books, battle), names(books, battle)
    battle.bennies_given = underdogs.bennies(table)
    battle.bennies = dict(battle.bennies_given)
    battle.turn_order = underdogs.turn_order(table)
    given = [
        f"{called[key]} got {counted(count, 'Benny', 'Bennies')}" for key, count in battle.bennies.items()
    ]
    order = ", ".join(called[key] for key in battle.turn_order)
    return f"At {battle.place}, {listed(given) if given else 'nobody got Bennies'}. Turn order: {order}."
