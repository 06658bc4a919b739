from collections import defaultdict
from itertools import product
from typing import Any

from django.db import migrations, models

SHAPES = ["shield", "banner", "round", "hexagon", "diamond", "brick"]
EMBLEMS = [
    *("lion", "skull", "star", "rocket", "flame", "crown", "swords", "tower", "anchor", "bolt"),
    *("dragon", "shell", "moon", "sun", "tree", "gear", "paw", "fish", "heart", "brick"),
]


def give(apps: Any, database: str) -> None:
    """The least used crest, or one that its name speaks of. An undone Faction may come back, so it gets one too."""
    factions = apps.get_model("factions", "Faction")._base_manager.using(database)
    given: dict[int, list[tuple[str, str]]] = defaultdict(list)
    for pk, campaign, name in list(factions.order_by("void", "pk").values_list("pk", "campaign", "name")):
        taken = given[campaign]
        shapes, emblems = [each[0] for each in taken], [each[1] for each in taken]
        ranks = {
            (shape, emblem): (
                taken.count((shape, emblem)),
                emblems.count(emblem),
                emblem not in name.lower(),
                shapes.count(shape),
            )
            for shape, emblem in product(SHAPES, EMBLEMS)
        }
        shape, emblem = min(ranks, key=ranks.__getitem__)
        taken.append((shape, emblem))
        factions.filter(pk=pk).update(crest_shape=shape, emblem=emblem)


def forwards(apps: Any, schema_editor: Any) -> None:
    give(apps, schema_editor.connection.alias)


class Migration(migrations.Migration):
    dependencies = [("factions", "0006_loot_and_records")]

    operations = [
        *(
            migrations.AddField(
                model_name="faction",
                name=name,
                field=models.CharField(default="", max_length=20),
                preserve_default=False,
            )
            for name in ("crest_shape", "emblem")
        ),
        migrations.RunPython(forwards, migrations.RunPython.noop),
    ]
