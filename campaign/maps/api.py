"""The map, and a GM's arranging of it, in the API."""

from typing import Any

from django.http import HttpResponse
from django.urls import path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter
from rest_framework import serializers as s
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from battles.stories.pictures import check_size, prepare
from campaign.core.api.serializers import Serializer
from campaign.maps import arranging
from campaign.maps.layout import FARTHEST
from campaign.maps.scene import scene_of
from campaign.maps.views import background_file, picture_file, round_asked
from factions.models import Battlefield
from ledger.api.views import FILE, CampaignView, FileView, operation
from ledger.commands import require_gm
from ledger.fields import ByKey, Fields, Several, Whole, read
from playbook.refusal import invalid

ROUND = [OpenApiParameter("round", int, description="As that round ended; 0 is the founding. Left out, now.")]
UPLOAD: Any = {
    "multipart/form-data": {
        "type": "object",
        "properties": {"picture": FILE, "across": {"type": "integer"}},
    }
}


class PlacesFields(Fields):
    places = ByKey(
        child=Several(child=Whole(-FARTHEST, FARTHEST), min_length=2, max_length=2),
        help_text="`[x, y]` by the Battlefield's key. Those left out stay where they are.",
    )


class MapPlace(Serializer):
    key = s.CharField()
    name = s.CharField()
    at = s.ListField(child=s.IntegerField(), help_text="`[x, y]`, to the right and down from the middle.")
    owner = s.CharField(source="owner.key", allow_null=True)
    headquarters = s.BooleanField()
    production = s.IntegerField()
    disrupted = s.IntegerField()
    fortification = s.IntegerField()
    prisoners = s.IntegerField()
    battle = s.ChoiceField(["open", "fought", ""])


class MapBackground(Serializer):
    width = s.IntegerField()
    height = s.IntegerField()
    across = s.IntegerField(help_text="Its width, in places.")


class MapState(Serializer):
    round = s.IntegerField()
    places = MapPlace(many=True)
    background = MapBackground(allow_null=True)


class SceneView(CampaignView):
    def answer(self, round: int | None = None) -> Response:
        scene = scene_of(self.books, round)
        background = scene.board if scene.board.digest else None
        return Response(
            MapState({"round": scene.round, "places": scene.places, "background": background}).data
        )


class MapView(SceneView):
    @operation("get-map", MapState, parameters=ROUND)
    def get(self, request: Request, slug: str) -> Response:
        """Where each Battlefield lies, and who holds it."""
        return self.answer(round_asked(request))


class PlacesView(SceneView):
    @operation("move-places", MapState, request=PlacesFields)
    def post(self, request: Request, slug: str) -> Response:
        """GM: move Battlefields on the map."""
        require_gm(self.books, "arrange the map")
        places = read(PlacesFields, request.data)["places"]
        for key in places.keys() - self.books.keyed(Battlefield, places).keys():
            raise invalid(f"There is no Battlefield with the key “{key}”.", "places")
        typed = {
            f"{axis}.{key}": str(n) for key, at in places.items() for axis, n in zip("xy", at, strict=True)
        }
        arranging.move(self.books, typed)
        return self.answer()

    @operation("reset-places", MapState)
    def delete(self, request: Request, slug: str) -> Response:
        """GM: have the map lay itself out again."""
        arranging.reset(self.books)
        return self.answer()


class MapPictureView(FileView):
    @operation("get-map-picture", {(200, "image/svg+xml"): OpenApiTypes.BINARY}, parameters=ROUND)
    def get(self, request: Request, slug: str) -> HttpResponse:
        """The map as an SVG file."""
        return picture_file(request, self.books)


class BackgroundView(FileView, SceneView):
    parser_classes = (MultiPartParser,)

    @operation("get-map-background", {(200, "image/jpeg"): OpenApiTypes.BINARY})
    def get(self, request: Request, slug: str) -> HttpResponse:
        """The map's background, as a JPEG."""
        return background_file(request, self.books)

    @operation("set-map-background", MapState, request=UPLOAD)
    def post(self, request: Request, slug: str) -> Response:
        """GM: set the background. With no `picture` the one in use is resized; with no `across` it is fitted."""
        require_gm(self.books, "arrange the map")
        if not request.content_type.startswith(MultiPartParser.media_type):
            raise invalid("Send multipart/form-data, with a file named picture.", "picture")
        sent, across = request.FILES.get("picture"), request.POST.get("across", "")
        if sent:
            check_size(sent.size or 0)
        arranging.set_background(self.books, prepare(sent.read()) if sent else None, across)
        return self.answer()

    @operation("remove-map-background", MapState)
    def delete(self, request: Request, slug: str) -> Response:
        """GM: remove the background."""
        arranging.remove_background(self.books)
        return self.answer()


urlpatterns = [
    path("map/", MapView.as_view(), name="api-map"),
    path("map/places/", PlacesView.as_view(), name="api-map-places"),
    path("map/picture/", MapPictureView.as_view(), name="api-map-picture"),
    path("map/background/", BackgroundView.as_view(), name="api-map-background"),
]
