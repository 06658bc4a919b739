"""Photos are no part of the game, so they have routes of their own and are not commands."""

from typing import Any

from django.urls import path, reverse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter
from rest_framework import serializers as s
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from battles.models import Photo
from battles.selectors import battle_keyed
from battles.stories import photo_editing, writing
from battles.stories.photo_storing import LONGEST_CAPTION
from battles.stories.photos import visible_photos
from battles.stories.pictures import Prepared
from battles.stories.views.photos import jpeg
from factions.models import Battlefield
from ledger.api.views import FILE, CampaignView, FileView, files_sent, operation, upload_of
from ledger.fields import Fields, Flag, Text, read
from ledger.views.pages import row_or_404
from playbook.refusal import invalid


class AlbumPhoto(s.Serializer[Any]):
    id = s.IntegerField()
    battle = s.CharField(source="battle.key", allow_null=True)
    battlefield = s.CharField(source="battlefield.key", allow_null=True)
    author = s.CharField(source="author_name")
    caption = s.CharField()
    approved = s.BooleanField()
    players_only = s.BooleanField()
    added_at = s.DateTimeField()
    width = s.IntegerField()
    height = s.IntegerField()
    image = s.SerializerMethodField()
    thumbnail = s.SerializerMethodField()

    def get_image(self, photo: Photo) -> str:
        return reverse("api-photo-image", args=[self.context["slug"], photo.pk])

    def get_thumbnail(self, photo: Photo) -> str:
        return reverse("api-photo-thumbnail", args=[self.context["slug"], photo.pk])


class CaptionFields(Fields):
    caption = Text(max_length=LONGEST_CAPTION, required=False)


class PhotoFields(CaptionFields):
    approved = Flag(
        required=False, help_text="Whether spectators see it, or players only. Only a GM may say."
    )


UPLOAD = upload_of(
    "photos", {"type": "array", "items": FILE}, caption={"type": "string", "maxLength": LONGEST_CAPTION}
)
JPEG = {(200, "image/jpeg"): OpenApiTypes.BINARY}


class PhotosView(CampaignView):
    @operation(
        "list-photos",
        AlbumPhoto(many=True),
        parameters=[OpenApiParameter(name, description="A key.") for name in ("battle", "battlefield")],
    )
    def get(self, request: Request, slug: str) -> Response:
        """The photos that the caller may see, newest first."""
        photos = visible_photos(self.books).select_related("battle", "battlefield")
        for name in ("battle", "battlefield"):
            if name in request.query_params:
                photos = photos.filter(**{f"{name}__key": request.query_params[name]})
        return self.paged(photos, AlbumPhoto)


class UploadView(CampaignView):
    parser_classes = (MultiPartParser,)
    pagination_class = None  # type: ignore[assignment]

    def uploads(self, request: Request) -> tuple[list[Prepared], str]:
        """The photos and their caption. Slow, so it comes before the lock."""
        if not (files := files_sent(request, "photos")):
            raise invalid("Send multipart/form-data, with one or more files named photos.", "photos")
        caption = read(CaptionFields, request.POST.dict()).get("caption", "")
        return photo_editing.prepare_all(files), caption

    def add(self, request: Request, subject: photo_editing.Pictured) -> Response:
        writing.check_writer(self.books)
        prepared, caption = self.uploads(request)
        with writing.writing(self.books) as books:
            photos = photo_editing.add_photos(books, subject, prepared, caption)
        return Response(AlbumPhoto(photos, many=True, context={"slug": books.campaign.slug}).data, 201)


class BattlePhotosView(UploadView):
    @operation("add-battle-photos", AlbumPhoto(many=True), 201, request=UPLOAD)
    def post(self, request: Request, slug: str, key: str) -> Response:
        """Add photos to the end of one's own story of a battle: all of them, or none."""
        return self.add(request, battle_keyed(self.books, key))


class LayoutPhotosView(UploadView):
    @operation("add-layout-photos", AlbumPhoto(many=True), 201, request=UPLOAD)
    def post(self, request: Request, slug: str, key: str) -> Response:
        """Add photos of a Battlefield's layout: all of them, or none."""
        return self.add(request, row_or_404(self.books, Battlefield, key))


class PhotoView(CampaignView):
    @operation("edit-photo", AlbumPhoto, request=PhotoFields)
    def patch(self, request: Request, slug: str, number: int) -> Response:
        """Caption one's own photo. A GM may caption any, and approve it for spectators."""
        writing.check_writer(self.books)
        given = read(PhotoFields, request.data)
        with writing.writing(self.books) as books:
            photo = photo_editing.photo_numbered(books, number)
            if "caption" in given:
                photo_editing.set_caption(books, photo, given["caption"])
            if "approved" in given:
                photo_editing.approve(books, photo, given["approved"])
        return Response(AlbumPhoto(photo, context={"slug": slug}).data)

    @operation("remove-photo")
    def delete(self, request: Request, slug: str, number: int) -> Response:
        """Remove one's own photo. A GM may remove any."""
        with writing.writing(self.books) as books:
            photo_editing.remove_photo(books, photo_editing.photo_numbered(books, number))
        return Response(status=204)


class ImageView(FileView):
    @operation("get-photo-image", JPEG)
    def get(self, request: Request, slug: str, number: int) -> Any:
        """A photo, as a JPEG."""
        return jpeg(request, self.books, number, "image")


class ThumbnailView(FileView):
    @operation("get-photo-thumbnail", JPEG)
    def get(self, request: Request, slug: str, number: int) -> Any:
        """A small copy of a photo, as a JPEG."""
        return jpeg(request, self.books, number, "thumbnail")


urlpatterns = [
    path("battles/<str:key>/photos/", BattlePhotosView.as_view(), name="api-battle-photos"),
    path("battlefields/<str:key>/photos/", LayoutPhotosView.as_view(), name="api-layout-photos"),
    path("photos/", PhotosView.as_view(), name="api-photos"),
    path("photos/<int:number>/", PhotoView.as_view(), name="api-photo"),
    path("photos/<int:number>/image/", ImageView.as_view(), name="api-photo-image"),
    path("photos/<int:number>/thumbnail/", ThumbnailView.as_view(), name="api-photo-thumbnail"),
]
