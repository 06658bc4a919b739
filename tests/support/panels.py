"""Stories and photos, stored without a page or an upload."""

from battles.models import Photo, Story
from battles.stories import panels
from battles.stories.pictures import Prepared


def pixels(label):
    """Stands for a prepared upload. Each label is another picture."""
    return Prepared(f"image {label}".encode(), f"thumbnail {label}".encode(), 4, 3)


def stored_photo(**columns):
    """A photo of a battle gets its panel, in its author's story."""
    photo = Photo.objects.create(**columns)
    if photo.battle_id:
        teller = {name: getattr(photo, name) for name in ("campaign", "battle_id", "author_name")}
        panels.append_photo(Story.objects.filter(**teller).last() or Story.objects.create(**teller), photo)
    return photo


def published_turn(books, battle, number, photos):
    """Words, and then so many photos, captioned "3.1", "3.2" and so on."""
    story = panels.own_draft(books, "turn", battle)
    added = panels.add_photo_panels(books, story, [pixels((number, each)) for each in range(photos)])
    given = [{"text": f"{number}.{place}", "photo": each.photo_id} for place, each in enumerate(added, 1)]
    panels.write_panels(books, story, [{"text": f"{number}.0"}, *given])
    panels.publish(books, story, f"Turn {number}")
    return story
