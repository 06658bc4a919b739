"""Requests given straight to the WSGI application, so that no network or test client is timed."""

import json
from io import BytesIO
from typing import Any
from wsgiref.util import setup_testing_defaults

from django.contrib.auth.models import User
from django.core.handlers.wsgi import WSGIHandler
from django.test import Client

from glorybrick.accounts.tokens import make_token


class Visitor:
    """Pages go with a session cookie, and the API with a token."""

    def __init__(self, site: WSGIHandler, user: User) -> None:
        client = Client()
        client.force_login(user, "django.contrib.auth.backends.ModelBackend")
        self.site = site
        self.cookie = f"sessionid={client.cookies['sessionid'].value}; csrftoken={'a' * 32}"
        self.token = make_token(user, "Benchmark")[1]

    def ask(self, address: str, fields: Any = None) -> bytes:
        path, _, query = address.partition("?")
        request: dict[str, Any] = {"PATH_INFO": path, "QUERY_STRING": query, "REMOTE_ADDR": "127.0.0.1"}
        if path.startswith("/api/"):
            request["HTTP_AUTHORIZATION"] = f"Token {self.token}"
        else:
            request["HTTP_COOKIE"] = self.cookie
        if fields is not None:
            body = json.dumps(fields).encode()
            request |= {"REQUEST_METHOD": "POST", "CONTENT_TYPE": "application/json"}
            request |= {"CONTENT_LENGTH": str(len(body)), "wsgi.input": BytesIO(body)}
        setup_testing_defaults(request)
        statuses: list[str] = []
        start: Any = lambda status, headers: statuses.append(status)  # noqa: E731
        answer = self.site(request, start)
        content = b"".join(answer)
        answer.close()
        if not statuses[0].startswith("2"):
            raise RuntimeError(f"{address} answered {statuses[0]}: {content[:300]!r}")
        return bytes(content)
