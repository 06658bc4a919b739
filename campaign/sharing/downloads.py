"""A report as a file: Markdown, or a zip of its numbered pictures with its text."""

from collections.abc import Iterator
from dataclasses import replace
from zipfile import ZipFile

from django.http import StreamingHttpResponse

from battles.models import Photo
from campaign.exports.blocks import Picture
from campaign.exports.download import as_attachment
from campaign.exports.formats import FORMATS, Export, encoded
from campaign.exports.writers import bbcode, markdown
from campaign.exports.zip_export import Outflow, add_jpeg, member
from campaign.sharing.reports import Report
from playbook.refusal import invalid

FILES = ("zip", "md")


def download(report: Report, name: str) -> StreamingHttpResponse:
    if name not in FILES:
        raise invalid("There is no such format. Choose zip or md.", "as")
    turn = f"-turn-{report.turn.number}" if report.turn else ""
    filename = f"{report.books.campaign.slug}-{report.battle.key}{turn}{FORMATS[name].ending}"
    pieces = _zipped(report) if name == "zip" else encoded(markdown.write("", report.blocks()))
    return as_attachment(Export(filename, FORMATS[name].content_type, pieces))


def _file(number: int) -> str:
    return f"pictures/{number:04}.jpg"


def _zipped(report: Report) -> Iterator[bytes]:
    """It holds one picture at a time. The texts come last, and number only the pictures that were written."""
    out = Outflow()
    numbers: dict[int, int] = {}

    def numbered(picture: Picture) -> Picture:
        return replace(picture, number=numbers.get(picture.photo.pk if picture.photo else 0, 0))

    def filed(picture: Picture) -> Picture:
        number = numbered(picture).number
        return replace(picture, address=_file(number) if number else "")

    with ZipFile(out, "w") as archive:
        for pk in (panel.photo_id for panel in report.panels() if panel.photo_id):
            for image in Photo.objects.filter(pk=pk, approved=True).values_list("image", flat=True):
                numbers[pk] = len(numbers) + 1
                add_jpeg(archive, _file(numbers[pk]), image)
                yield out.take()
        for number, part in enumerate(bbcode.parts(report.blocks(numbered)), 1):
            archive.writestr(member(f"bbcode-{number}.txt"), part)
            yield out.take()
        with archive.open(member("report.md"), "w") as document:
            for piece in encoded(markdown.write("", report.blocks(filed))):
                document.write(piece)
                yield out.take()
    yield out.take()
