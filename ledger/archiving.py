"""A campaign's name, and whether it is archived. Neither is play, so neither is an entry or is undone."""

from ledger import gateway, work
from ledger.books import Books
from ledger.commands import check_not_archived, require_gm


def set_archived(books: Books, archived: bool) -> None:
    require_gm(books, "archive a campaign or bring it back")
    with gateway.locked(books.campaign.pk) as held:
        if archived:
            work.catch_up(held.campaign.pk)  # so that nothing moves in it afterwards
        held.campaign.archived = archived
        held.campaign.save(update_fields=["archived"])


def rename(books: Books, name: str) -> None:
    """Rename the campaign. The slug stays, so that every link does."""
    require_gm(books, "rename the campaign")
    with gateway.locked(books.campaign.pk) as held:
        check_not_archived(held)
        held.campaign.name = name
        held.campaign.save(update_fields=["name"])
