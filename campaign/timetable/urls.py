from django.urls import path

from campaign.timetable.views.deadlines import deadlines
from campaign.timetable.views.timetable import answer, calendar, coming_up, night, resume, timetable

urlpatterns = [
    path("c/<slug:slug>/timetable/", timetable, name="timetable"),
    path("c/<slug:slug>/timetable/resume/", resume, name="resume"),
    path("c/<slug:slug>/timetable/coming-up/", coming_up, name="coming-up"),
    path("c/<slug:slug>/timetable/deadlines/", deadlines, name="deadlines"),
    path("c/<slug:slug>/timetable/nights/<int:pk>/", night, name="game-night"),
    path("c/<slug:slug>/timetable/nights/<int:pk>/answer/", answer, name="answer-night"),
    path("calendar/<slug:secret>.ics", calendar, name="calendar"),
]
