"""The hooks that posts install."""

from battles.wiring import battle_wiring
from campaign.posts.front_page import list_again
from campaign.posts.hiding import recall_quotes, recall_story


def install() -> None:
    battle_wiring.after_writing.append(list_again)
    battle_wiring.on_story_gone.append(recall_story)
    battle_wiring.on_photo_withheld.append(recall_quotes)
