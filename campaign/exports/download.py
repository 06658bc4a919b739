"""An export as an HTTP answer."""

from django.http import HttpRequest, StreamingHttpResponse
from django.utils.http import content_disposition_header

from campaign.exports.formats import Export, export
from ledger.books import Books
from ledger.ui.addresses import public_site
from playbook.refusal import invalid


def download(request: HttpRequest, books: Books) -> StreamingHttpResponse:
    asked = request.GET
    if "format" in asked:
        raise invalid("Name the format with `as`, like ?as=csv.", "format")
    part = asked.get("battle", ""), asked.get("round", "")
    return as_attachment(export(books, asked.get("as", "json"), *part, public_site(request)))


def as_attachment(file: Export) -> StreamingHttpResponse:
    headers = {
        "Content-Disposition": content_disposition_header(True, file.filename),
        "Cache-Control": "private, no-store",
    }
    return StreamingHttpResponse(file.pieces, content_type=file.content_type, headers=headers)
