"""The pictures of cards, Heroes, loot, Battlefields and Factions. The photos' routes serve and approve them."""

from django.urls import path
from drf_spectacular.utils import OpenApiParameter
from rest_framework import serializers as s
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from battles.stories import writing
from battles.stories.api.photos import AlbumPhoto
from battles.stories.photos import visible_pictures
from battles.stories.picture_editing import frame_of, prepare_picture, remove_picture, set_picture
from battles.stories.picture_slots import LINKS
from factions.pictures import Slot
from ledger.api.views import CampaignView, files_sent, operation, upload_of
from playbook.refusal import Refusal, invalid

SLOT = [OpenApiParameter("slot", str, OpenApiParameter.PATH, enum=Slot.values)]


class PlacedPhoto(AlbumPhoto):
    battle = battlefield = None  # type: ignore[assignment]
    slot = s.ChoiceField(Slot.values, source="picture.slot")
    key = s.CharField(source="picture.subject.key")


class PicturesView(CampaignView):
    @operation("list-pictures", PlacedPhoto(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """The pictures that the caller may see, newest first."""
        photos = visible_pictures(self.books).select_related(*(f"picture__{link}" for link in LINKS))
        return self.paged(photos, PlacedPhoto)


class PictureView(CampaignView):
    parser_classes = (MultiPartParser,)
    pagination_class = None  # type: ignore[assignment]

    @operation("set-picture", PlacedPhoto, 201, parameters=SLOT, request=upload_of("photo"))
    def post(self, request: Request, slug: str, slot: str, key: str) -> Response:
        """Give something of one's own its picture, in place of any that it has."""
        writing.check_writer(self.books)
        frame_of(self.books, slot, key).check_owner()
        if not (files := files_sent(request, "photo")):
            raise invalid("Send multipart/form-data, with one file named photo.", "photo")
        prepared = prepare_picture(files)
        with writing.writing(self.books) as books:
            photo = set_picture(frame_of(books, slot, key), prepared)
            return Response(PlacedPhoto(photo, context={"slug": slug}).data, 201)

    @operation("remove-picture", parameters=SLOT)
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
