"""A story becomes a run of panels: its text, and then its author's photos of that battle."""

from typing import Any

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import battles.models

AT_ONCE = 200


def make_panels(apps: Any, schema_editor: Any) -> None:
    alias = schema_editor.connection.alias
    Story, Panel, Photo = (apps.get_model("battles", name) for name in ("Story", "Panel", "Photo"))
    stories, panels = Story.objects.using(alias), Panel.objects.using(alias)
    tellers, lengths = {}, {}
    for pk, *teller in list(stories.order_by("pk").values_list("pk", "battle", "author", "author_name")):
        tellers[_teller(*teller)], lengths[pk] = pk, 1
        panels.create(story_id=pk, position=0, text=stories.values_list("text", flat=True).get(pk=pk))
    photos = Photo.objects.using(alias).exclude(battle=None).order_by("pk")
    made = []
    for photo in list(photos.values("pk", "caption", "campaign_id", "battle_id", "author_id", "author_name")):
        number, caption = photo.pop("pk"), photo.pop("caption")
        teller = _teller(photo["battle_id"], photo["author_id"], photo["author_name"])
        if teller not in tellers:
            tellers[teller] = stories.create(**photo, text="").pk
        story = tellers[teller]
        made.append(Panel(story_id=story, position=lengths.get(story, 0), text=caption, photo_id=number))
        lengths[story] = lengths.get(story, 0) + 1
    panels.bulk_create(made, AT_ONCE)
    _date(apps, alias)
    # PostgreSQL alters no table while a check of its rows is pending.
    schema_editor.connection.check_constraints([Story._meta.db_table, Panel._meta.db_table])


def _teller(battle: int | None, author: int | None, name: str) -> tuple[int | None, int | str]:
    """What was imported has a name, and no account."""
    return battle, author or name


def _date(apps: Any, alias: str) -> None:
    """No time was kept. A battle's stories all get that of its latest step, so they stay in their order."""
    stories = apps.get_model("battles", "Story").objects.using(alias)
    entries = apps.get_model("ledger", "Entry").objects.using(alias)
    told = stories.values_list("campaign", "battle", "battle__moved_at", "campaign__created_at").distinct()
    for campaign, battle, revision, began in list(told):
        at = entries.filter(campaign=campaign, revision=revision or 0).values_list("at", flat=True).first()
        stories.filter(campaign=campaign, battle=battle).update(published_at=at or began)


def join_panels(apps: Any, schema_editor: Any) -> None:
    """Backwards. The old tables would show what is private, so that goes."""
    alias = schema_editor.connection.alias
    Story, Panel, Photo = (apps.get_model("battles", name) for name in ("Story", "Panel", "Photo"))
    stories = Story.objects.using(alias)
    Photo.objects.using(alias).exclude(private_to="").only("pk").delete()
    for story in stories.filter(published_at__isnull=False, hidden=False):
        words = Panel.objects.using(alias).filter(story=story, photo=None).values_list("text", flat=True)
        stories.filter(pk=story.pk).update(text="\n\n".join(words))
    stories.filter(text="").delete()
    schema_editor.connection.check_constraints([Story._meta.db_table, Panel._meta.db_table])


class Migration(migrations.Migration):
    dependencies = [("battles", "0011_rolls_and_turn_count"), ("ledger", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="story",
            name="kind",
            field=models.CharField(
                choices=[
                    ("account", "Account"),
                    ("turn", "Turn"),
                    ("announcement", "Announcement"),
                    ("post", "Post"),
                ],
                default="account",
                max_length=12,
            ),
        ),
        migrations.AddField(
            model_name="story", name="title", field=models.CharField(blank=True, max_length=120)
        ),
        migrations.AddField(
            model_name="story",
            name="published_at",
            field=models.DateTimeField(
                blank=True, default=django.utils.timezone.now, help_text="Blank for a draft.", null=True
            ),
        ),
        migrations.AddField(
            model_name="story", name="hidden", field=models.BooleanField(default=False, help_text="By a GM.")
        ),
        migrations.AlterField(
            model_name="story",
            name="battle",
            field=models.ForeignKey(
                blank=True,
                help_text="Blank for a post, or if it was imported without one.",
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="stories",
                to="battles.battle",
            ),
        ),
        migrations.AlterField(model_name="story", name="text", field=models.TextField(blank=True)),
        migrations.AlterField(
            model_name="photo",
            name="caption",
            field=models.TextField(
                blank=True, help_text="The words that a GM approves with it: in a panel, that one's."
            ),
        ),
        migrations.AddField(
            model_name="photo",
            name="private_to",
            field=models.CharField(
                blank=True, help_text="The feature that alone says who sees it, if any does.", max_length=12
            ),
        ),
        migrations.CreateModel(
            name="Panel",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.PositiveIntegerField()),
                ("text", models.TextField(blank=True)),
                ("key", models.CharField(default=battles.models.new_panel_key, max_length=24)),
                (
                    "photo",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="panel",
                        to="battles.photo",
                    ),
                ),
                (
                    "story",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="panels",
                        to="battles.story",
                    ),
                ),
            ],
            options={
                "ordering": ("position",),
                "indexes": [models.Index(fields=["story", "position"], name="panels_in_order")],
            },
        ),
        migrations.RunPython(make_panels, join_panels),
        migrations.RemoveField(model_name="story", name="text"),
        migrations.AddIndex(
            model_name="story",
            index=models.Index(fields=["battle", "published_at"], name="stories_by_battle"),
        ),
        migrations.AddIndex(
            model_name="story",
            index=models.Index(fields=["campaign", "published_at"], name="stories_by_time"),
        ),
    ]
