"""Tells authors where their stories and photos went, when an entry takes away what they were of."""

from django.contrib.auth.models import User
from django.urls import reverse

from battles.stories.unattached import losing_their_page
from campaign.notices.posting import tell
from ledger.books import Books
from ledger.models import Entry


def watch(books: Books, entry: Entry) -> None:
    campaign = books.campaign
    for subject, stories, photos in losing_their_page(books, entry.changes):
        authors = {each.author_id for each in stories} | {each.author_id for each in photos}
        tell(
            User.objects.filter(pk__in=authors - {entry.user_id, None}, memberships__campaign=campaign),
            f"{subject} is gone, but what you added to it is kept. You can attach it again.",
            key=f"unattached:{entry.revision}:{type(subject).__name__}:{subject.pk}",
            link=reverse("unattached", args=[campaign.slug]),
            campaign=campaign,
        )
