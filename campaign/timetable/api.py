"""Deadlines, game nights and calendar addresses. Every route answers with the timetable as it then stands."""

from django.urls import path, reverse
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.core.api.serializers import Serializer
from campaign.models.timetable import Stage
from campaign.timetable import answers, feed, fields, nights, setting
from campaign.timetable.clocks import running
from ledger.api.views import CampaignView, operation
from ledger.books import Books
from ledger.models import Campaign
from ledger.ui.addresses import absolute


class RunningClock(Serializer):
    id = s.IntegerField()
    stage = s.ChoiceField(Stage.values)
    factions = s.ListField(child=s.CharField(), help_text="Those that are waited for.")
    deed = s.CharField()
    due_at = s.DateTimeField(help_text="While deadlines are paused, as it stood at the pause.")
    reminded = s.BooleanField()
    obstacle = s.CharField(allow_null=True, help_text="Why the rules refused to move on.")


class GivenAnswer(Serializer):
    name = s.CharField()
    coming = s.BooleanField()


class ComingNight(Serializer):
    id = s.IntegerField(source="night.pk")
    name = s.CharField(source="night.name")
    place = s.CharField(source="night.place", allow_blank=True)
    starts_at = s.DateTimeField(source="night.starts_at")
    ends_at = s.DateTimeField(source="night.ends_at")
    answers = GivenAnswer(many=True, source="given")
    coming = s.BooleanField(source="mine", allow_null=True, help_text="The caller's own answer, if any.")


class Timetable(Serializer):
    time_zone = s.CharField()
    reminder_hours = s.IntegerField()
    paused = s.BooleanField()
    held = s.BooleanField(help_text="Whether an undo holds plans and deadlines until a GM resumes play.")
    deadlines = s.DictField(child=fields.DeadlineFields(), help_text="For each stage that has one.")
    clocks = RunningClock(many=True)
    nights = ComingNight(many=True)
    calendar = s.CharField(allow_null=True, help_text="The caller's own secret address for the feed.")


class TimetableAnswer(CampaignView):
    def answer(self, status: int = 200) -> Response:
        campaign = Campaign.objects.get(pk=self.books.campaign.pk)
        secret = feed.secret_of(self.books)
        timetable = {
            "time_zone": campaign.zone.key,
            "reminder_hours": campaign.reminder_hours,
            "paused": campaign.paused_at is not None,
            "held": bool(campaign.held_waits),
            "deadlines": campaign.deadlines,
            "clocks": [
                {
                    **vars(clock),
                    "factions": [faction.key for faction in wait.factions],
                    "deed": wait.deed,
                    "obstacle": clock.obstacle or None,
                }
                for clock, wait in running(Books(campaign))
            ],
            "nights": answers.answers_to(nights.coming(campaign), self.books.caller.user),
            "calendar": secret and absolute(self.request, reverse("calendar", args=[secret])),
        }
        return Response(Timetable(timetable).data, status)


class TimetableView(TimetableAnswer):
    @operation("timetable", Timetable)
    def get(self, request: Request, slug: str) -> Response:
        """The deadlines, the clocks that are running, and the game nights to come."""
        return self.answer()


class DeadlinesView(TimetableAnswer):
    @operation("set-deadlines", Timetable, request=fields.DeadlinesFields)
    def post(self, request: Request, slug: str) -> Response:
        """GM: set the time zone, the reminder or any deadline. One that changes starts again from now."""
        setting.set_deadlines(self.books, request.data)
        return self.answer()


class PauseView(TimetableAnswer):
    @operation("pause-deadlines", Timetable, request=fields.PauseFields)
    def post(self, request: Request, slug: str) -> Response:
        """GM: pause every deadline, or let them run again."""
        setting.pause(self.books, request.data)
        return self.answer()


class ResumeView(TimetableAnswer):
    @operation("resume-play", Timetable)
    def post(self, request: Request, slug: str) -> Response:
        """GM: let plans and deadlines act on what an undo or a rewind brought back."""
        setting.resume_play(self.books)
        return self.answer()


class ExtendView(TimetableAnswer):
    @operation("extend-deadline", Timetable, request=fields.ExtendFields)
    def post(self, request: Request, slug: str, id: int) -> Response:
        """GM: give one running clock more time."""
        setting.extend(self.books, id, request.data)
        return self.answer()


class NightsView(TimetableAnswer):
    @operation("add-game-nights", Timetable, 201, request=fields.NewNightsFields)
    def post(self, request: Request, slug: str) -> Response:
        """GM: add a game night, or one a week for several weeks."""
        nights.add_nights(self.books, request.data)
        return self.answer(201)


class NightView(TimetableAnswer):
    @operation("change-game-night", Timetable, request=fields.NightFields)
    def put(self, request: Request, slug: str, id: int) -> Response:
        """GM: replace a game night's details."""
        nights.change_night(self.books, id, request.data)
        return self.answer()

    @operation("cancel-game-night", Timetable)
    def delete(self, request: Request, slug: str, id: int) -> Response:
        """GM: cancel a game night."""
        nights.cancel_night(self.books, id)
        return self.answer()


class AnswerView(TimetableAnswer):
    @operation("answer-game-night", Timetable, request=fields.AnswerFields)
    def put(self, request: Request, slug: str, id: int) -> Response:
        """Say whether the caller is coming to a game night."""
        answers.answer_night(self.books, id, request.data)
        return self.answer()


class CalendarView(TimetableAnswer):
    @operation("renew-calendar-address", Timetable)
    def post(self, request: Request, slug: str) -> Response:
        """Make the caller's secret address for the feed. Any older one stops working."""
        feed.renew_link(self.books)
        return self.answer()

    @operation("revoke-calendar-address", Timetable)
    def delete(self, request: Request, slug: str) -> Response:
        """Revoke the caller's address for the feed."""
        feed.revoke_link(self.books)
        return self.answer()


urlpatterns = [
    path("timetable/", TimetableView.as_view(), name="api-timetable"),
    path("timetable/deadlines/", DeadlinesView.as_view(), name="api-deadlines"),
    path("timetable/pause/", PauseView.as_view(), name="api-pause"),
    path("timetable/resume/", ResumeView.as_view(), name="api-resume"),
    path("timetable/clocks/<int:id>/extend/", ExtendView.as_view(), name="api-extend"),
    path("timetable/nights/", NightsView.as_view(), name="api-nights"),
    path("timetable/nights/<int:id>/", NightView.as_view(), name="api-night"),
    path("timetable/nights/<int:id>/answer/", AnswerView.as_view(), name="api-answer-night"),
    path("timetable/calendar/", CalendarView.as_view(), name="api-calendar"),
]
