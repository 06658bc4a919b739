"""An export as an HTTP answer."""

from django.http import QueryDict, StreamingHttpResponse
from django.utils.http import content_disposition_header

from campaign.exports.formats import export
from ledger.books import Books
from playbook.refusal import invalid


def download(books: Books, asked: QueryDict) -> StreamingHttpResponse:
    if "format" in asked:
        raise invalid("Name the format with `as`, like ?as=csv.", "format")
    file = export(books, asked.get("as", "json"), asked.get("battle", ""), asked.get("round", ""))
    headers = {
        "Content-Disposition": content_disposition_header(True, file.filename),
        "Cache-Control": "private, no-store",
    }
    return StreamingHttpResponse(file.pieces, content_type=file.content_type, headers=headers)
