"""Counts the victories that were won before Factions and standings kept them."""

from collections import Counter
from typing import Any

from django.db import migrations


def won(battles: dict[int, dict[str, Any]], round: int | None = None) -> Counter[int]:
    """By Faction's id, up to a round. A victor among attackers alone had no enemy."""
    return Counter(
        battle["victor_id"]
        for battle in battles.values()
        if battle["victor_id"]
        and not battle["void"]
        and (round is None or battle["round"] <= round)
        and any(payout["side"] != "attacker" for payout in battle["outcome"]["payouts"])
    )


def count_victories(apps: Any, schema_editor: Any) -> None:
    def rows(model: str, campaign: int) -> Any:
        stored = apps.get_model(model)._base_manager.using(schema_editor.connection.alias)
        return stored.filter(campaign_id=campaign)

    campaigns = apps.get_model("ledger.Campaign")._base_manager.using(schema_editor.connection.alias)
    for campaign in list(campaigns.values_list("pk", flat=True)):
        fought = rows("battles.Battle", campaign).values("pk", "round", "victor_id", "outcome", "void")
        battles = {battle["pk"]: battle for battle in fought}
        factions, standings = rows("factions.Faction", campaign), rows("campaign.RoundStanding", campaign)
        keys = dict(factions.values_list("pk", "key"))
        for pk, count in won(battles).items():
            factions.filter(pk=pk).update(victories=count)
        for pk in list(standings.filter(void=False).values_list("pk", flat=True)):
            fill(standings.filter(pk=pk), battles, keys)
        # A rewind can bring an undone round back, with the battles that it had: go back to when it stood.
        undone = set(standings.filter(void=True).values_list("pk", flat=True))
        entries = rows("ledger.Entry", campaign).order_by("-revision").values_list("changes", flat=True)
        for changes in entries.iterator(100) if undone else ():
            for change in changes:
                if change["kind"] == "battle":
                    battles[change["id"]].update(change["before"])
            for change in changes:
                if change["kind"] == "roundstanding" and change["id"] in undone:
                    undone.remove(change["id"])
                    fill(standings.filter(pk=change["id"]), battles, keys)


def fill(standing: Any, battles: dict[int, dict[str, Any]], keys: dict[int, str]) -> None:
    round, rows = standing.values_list("round", "factions").get()
    counts = {keys[pk]: count for pk, count in won(battles, round).items()}
    standing.update(factions=[row | {"victories": counts.get(row["key"], 0)} for row in rows])


class Migration(migrations.Migration):
    dependencies = [
        ("battles", "0011_rolls_and_turn_count"),
        ("campaign", "0013_warned_users"),
        ("factions", "0009_goods"),
        ("ledger", "0014_goods"),
    ]

    operations = [migrations.RunPython(count_victories, migrations.RunPython.noop)]
