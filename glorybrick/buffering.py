"""The ASGI side of the site, which waits on slow clients so that Django's threads never do.

A request is received whole before it is given a thread, and its answer is written out whole before it is
sent. Django's own ASGI handler will not do: it keeps any body before a view can refuse it, holds a thread
and a database connection until the answer is sent, and reads a streamed export into memory.
"""

import asyncio
import os
import sys
from collections.abc import Awaitable, Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass
from io import BufferedRandom, BufferedReader, BytesIO
from tempfile import SpooledTemporaryFile
from typing import IO, Any, cast
from urllib.parse import unquote_to_bytes
from wsgiref.types import WSGIApplication, WSGIEnvironment
from wsgiref.util import FileWrapper

from django.conf import settings

from glorybrick import limits

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

THREADS = 8
PATIENCE = 60  # seconds that a client may neither send nor take a byte
PIECE = 64 * 1024  # a body of one piece is anybody's to send, and is kept in memory
ANSWER_IN_MEMORY = 512 * 1024
STRANGERS_SHARE = 128 * 1024 * 1024  # what callers who are not signed in may be sending, between them
MOST_TO_DISCARD = 32 * 1024 * 1024


class Gone(Exception):
    """The client has hung up, or has been silent for too long."""


@dataclass
class Answer:
    status: int
    headers: list[tuple[str, str]]
    body: IO[bytes]
    length: int


class Buffered:
    """An ASGI application that runs a WSGI one in a few threads."""

    def __init__(self, site: WSGIApplication) -> None:
        self.site = site
        self.threads = ThreadPoolExecutor(THREADS, thread_name_prefix="request")
        self.held_for_strangers = 0

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        environ = wsgi_environ(scope)
        try:
            with ExitStack() as request:
                await self.receive_body(environ, receive, request)
                answer = await asyncio.wrap_future(self.threads.submit(self.answer, environ))
        except Gone:
            answer = Answer(408, [("Connection", "close")], BytesIO(), 0)
        with answer.body, suppress(TimeoutError):
            await send_answer(answer, send)

    async def receive_body(self, environ: WSGIEnvironment, receive: Receive, request: ExitStack) -> None:
        """Put the body in `environ`, or else the reason why it was not kept."""
        length, more, stranger = limits.stated_length(environ), True, False
        if length == 0:
            return
        body = request.enter_context(spool(PIECE))
        try:
            if length is None or length > PIECE:
                stranger = not await asyncio.wrap_future(self.threads.submit(limits.admit, environ))
            while more:
                piece, more = await next_piece(receive)
                if stranger:
                    self.hold_for_stranger(len(piece), request)
                if body.tell() + len(piece) <= PIECE:
                    body.write(piece)
                else:
                    await asyncio.to_thread(keep, piece, body)
            body.seek(0)
            environ["wsgi.input"] = body
        except Gone:
            raise
        except Exception as error:
            request.close()
            environ[limits.NOT_KEPT] = error
            if more and "HTTP_EXPECT" not in environ and (length or 0) <= MOST_TO_DISCARD:
                await discard(receive)

    def hold_for_stranger(self, size: int, request: ExitStack) -> None:
        def add(change: int) -> None:
            self.held_for_strangers += change

        if self.held_for_strangers + size > STRANGERS_SHARE:
            raise limits.sign_in_first()
        add(size)
        request.callback(add, -size)

    def answer(self, environ: WSGIEnvironment) -> Answer:
        try:
            return run_whole(self.site, environ)
        except Exception as error:
            if limits.NOT_KEPT in environ:
                raise
            # A streamed answer failed half-way. None of it has been sent, so the site can still say so.
            return run_whole(self.site, environ | {limits.NOT_KEPT: error, "wsgi.input": BytesIO()})


def wsgi_environ(scope: Message) -> WSGIEnvironment:
    environ = {
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": "",
        "PATH_INFO": unquote_to_bytes(scope["raw_path"]).decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_NAME": scope["server"][0],
        "SERVER_PORT": str(scope["server"][1]),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "REMOTE_ADDR": scope["client"][0],
        "wsgi.version": (1, 0),
        "wsgi.url_scheme": scope["scheme"],
        "wsgi.input": BytesIO(),
        "wsgi.errors": sys.stderr,
        "wsgi.file_wrapper": FileWrapper,
        "wsgi.multithread": True,
        "wsgi.multiprocess": True,
        "wsgi.run_once": False,
    }
    for raw_name, raw_value in scope["headers"]:
        if b"_" in raw_name:
            continue  # X_Forwarded_For must not pass for the proxy's X-Forwarded-For
        name, value = raw_name.decode("latin-1").upper().replace("-", "_"), raw_value.decode("latin-1")
        key = name if name in ("CONTENT_TYPE", "CONTENT_LENGTH") else f"HTTP_{name}"
        environ[key] = (
            f"{environ[key]}{'; ' if name == 'COOKIE' else ','}{value}" if key in environ else value
        )
    return environ


async def next_piece(receive: Receive) -> tuple[bytes, bool]:
    """Some of a body, and whether there is more."""
    try:
        async with asyncio.timeout(PATIENCE):
            message = await receive()
    except TimeoutError:
        raise Gone from None
    if message["type"] == "http.disconnect":
        raise Gone
    return message["body"], message["more_body"]


async def discard(receive: Receive) -> None:
    """A client that is cut off while still sending sees a broken connection, and never reads our answer."""
    left, more = MOST_TO_DISCARD, True
    while more and left > 0:
        piece, more = await next_piece(receive)
        left -= len(piece)


def spool(in_memory: int) -> IO[bytes]:
    """A file with no name, so that not even a killed server leaves it behind."""
    return SpooledTemporaryFile(in_memory, dir=str(settings.FILE_UPLOAD_TEMP_DIR))


def keep(piece: bytes, file: IO[bytes]) -> None:
    limits.check_room(len(piece))
    file.write(piece)


def run_whole(site: WSGIApplication, environ: WSGIEnvironment) -> Answer:
    answer = Answer(500, [], BytesIO(), 0)

    def start_response(status: str, headers: list[tuple[str, str]], *_: object) -> Any:
        answer.status, answer.headers = int(status[:3]), headers

    with closing(cast(FileWrapper, site(environ, start_response))) as pieces:
        file = getattr(pieces, "filelike", None)
        if isinstance(file, BufferedReader | BufferedRandom):
            # It is on the disk already. Closing the response ends Django's request, and closes its file.
            start, answer.body = file.tell(), os.fdopen(os.dup(file.fileno()), "rb")
        else:
            start, answer.body = 0, written_out(pieces)
    answer.length = answer.body.seek(0, os.SEEK_END) - start
    answer.body.seek(start)
    return answer


def written_out(pieces: Iterable[bytes]) -> IO[bytes]:
    with ExitStack() as failing:
        file, unchecked = failing.enter_context(spool(ANSWER_IN_MEMORY)), 0
        for piece in pieces:
            if (unchecked := unchecked + len(piece)) > ANSWER_IN_MEMORY:
                limits.check_room(unchecked)
                unchecked = 0
            file.write(piece)
        failing.pop_all()
    return file


async def send_answer(answer: Answer, send: Send) -> None:
    headers = [
        (name.lower().encode("latin-1"), text.strip().encode("latin-1")) for name, text in answer.headers
    ]
    # With a length, a download that is cut short cannot pass for a whole one.
    if answer.length and b"content-length" not in dict(headers):
        headers.append((b"content-length", b"%d" % answer.length))
    await send({"type": "http.response.start", "status": answer.status, "headers": headers})
    left, more = answer.length, True
    while more:
        if answer.length <= ANSWER_IN_MEMORY:
            piece = answer.body.read()
        else:
            piece = await asyncio.to_thread(answer.body.read, 4 * PIECE)
        left -= len(piece)
        more = bool(piece) and left > 0
        async with asyncio.timeout(PATIENCE):
            await send({"type": "http.response.body", "body": piece, "more_body": more})
