"""The pictures of cards, Heroes, loot, Battlefields and Factions. The photos' routes serve and approve them."""

from typing import Any

from django.urls import path
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers as s
from rest_framework.exceptions import UnsupportedMediaType
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from battles.stories import writing
from battles.stories.api.photos import AlbumPhoto
from battles.stories.photos import visible_pictures
from battles.stories.picture_editing import frame_of, prepare_picture, remove_picture, set_picture
from battles.stories.picture_slots import LINKS
from factions.pictures import Slot
from ledger.api.views import CampaignView, with_errors
from playbook.refusal import Refusal, invalid

UPLOAD: Any = {
    "multipart/form-data": {
        "type": "object",
        "required": ["photo"],
        "properties": {"photo": {"type": "string", "format": "binary"}},
    }
}
SLOT = [OpenApiParameter("slot", str, OpenApiParameter.PATH, enum=Slot.values)]


class PlacedPhoto(AlbumPhoto):
    battle = battlefield = None  # type: ignore[assignment]
    slot = s.ChoiceField(Slot.values, source="picture.slot")
    key = s.CharField(source="picture.subject.key")


class PicturesView(CampaignView):
    @extend_schema("list-pictures", responses=with_errors({200: PlacedPhoto(many=True)}))
    def get(self, request: Request, slug: str) -> Response:
        """The pictures that the caller may see, newest first."""
        photos = visible_pictures(self.books).select_related(*(f"picture__{link}" for link in LINKS))
        shown = PlacedPhoto(self.paginate_queryset(photos), many=True, context={"slug": slug})
        return self.get_paginated_response(shown.data)


class PictureView(CampaignView):
    parser_classes = (MultiPartParser,)
    pagination_class = None  # type: ignore[assignment]

    @extend_schema("set-picture", parameters=SLOT, request=UPLOAD, responses=with_errors({201: PlacedPhoto}))
    def post(self, request: Request, slug: str, slot: str, key: str) -> Response:
        """Give something of one's own its picture, in place of any that it has."""
        writing.check_writer(self.books)
        frame_of(self.books, slot, key).check_owner()
        try:
            files = request.FILES.getlist("photo")
        except UnsupportedMediaType:
            files = []
        if not files:
            raise invalid("Send multipart/form-data, with one file named photo.", "photo")
        prepared = prepare_picture(files)
        with writing.writing(self.books) as books:
            photo = set_picture(frame_of(books, slot, key), prepared)
            return Response(PlacedPhoto(photo, context={"slug": slug}).data, 201)

    @extend_schema("remove-picture", parameters=SLOT, responses=with_errors({204: None}))
    def delete(self, request: Request, slug: str, slot: str, key: str) -> Response:
        """Remove the picture of something of one's own."""
        with writing.writing(self.books) as books:
            frame = frame_of(books, slot, key)
            if not (photo := frame.photo):
                raise Refusal("not-found", f"{frame.subject} has no {frame.slot.label}.")
            remove_picture(frame, photo)
        return Response(status=204)


urlpatterns = [
    path("pictures/", PicturesView.as_view(), name="api-pictures"),
    path("pictures/<str:slot>/<str:key>/", PictureView.as_view(), name="api-picture"),
]
