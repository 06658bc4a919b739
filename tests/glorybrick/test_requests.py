"""What happens to every request, whatever its view: limits, error answers, headers and compression."""

import gzip
from io import BytesIO

import pytest
from django.contrib.auth.models import User
from django.db import OperationalError, connection
from django.test import Client

pytestmark = pytest.mark.django_db

STYLESHEET = "/static/glorybrick/site.css"


def database_is_down(*_):
    raise OperationalError("down")


def test_healthz_follows_the_database(client):
    assert client.get("/healthz").status_code == 200
    with connection.execute_wrapper(database_is_down):
        assert client.get("/healthz").status_code == 503


def test_a_body_may_be_as_large_as_the_limit_and_no_larger(client, settings):
    def post(path, size):
        return client.post(path, b" " * size, content_type="application/json")

    assert post("/api/v1/campaigns/", settings.BODY_LIMIT).status_code == 401
    refused = post("/api/v1/campaigns/", settings.BODY_LIMIT + 1)
    assert (refused.status_code, refused.json()["code"]) == (413, "too-large")
    page = post("/accounts/login/", settings.BODY_LIMIT + 1)
    assert page.status_code == 413 and "2.0 MB" in page.text and "<h1>" in page.text


def test_a_route_can_be_allowed_more(client, settings):
    settings.BODY_LIMITS = {"login": 4_000_000}
    assert client.post("/accounts/login/", {"padding": BytesIO(b"x" * 3_000_000)}).status_code == 200
    assert client.post("/accounts/login/", {"padding": BytesIO(b"x" * 4_000_000)}).status_code == 413
    assert client.post("/accounts/logout/", {"padding": BytesIO(b"x" * 3_000_000)}).status_code == 413
    assert client.post("/accounts/login/", {"padding": "x" * 3_000_000}).status_code == 413  # not a file


@pytest.mark.parametrize("framing", [{"HTTP_TRANSFER_ENCODING": "chunked"}, {"CONTENT_LENGTH": "-1"}])
def test_a_body_must_state_its_length(client, framing):
    answer = client.post("/api/v1/campaigns/", "{}", content_type="application/json", **framing)
    assert answer.status_code == 400 and "Content-Length" in answer.json()["message"]


@pytest.mark.parametrize(
    "path", ["/%00", "/static/%00.css", "/accounts/login/?next=%00", "/api/v1/campaigns/a%00/"]
)
def test_nul_in_an_address_is_refused(client, path):
    answer = client.get(path)
    assert answer.status_code == 400 and "NUL" in answer.text


def test_an_unknown_address_gets_a_page_or_json(client):
    page, api = client.get("/no/such/page/"), client.get("/api/v0/")
    assert page.status_code == 404 and "No bricks here" in page.text
    assert (api.status_code, api.json()["code"]) == (404, "not-found")


def test_an_unknown_host_is_told_of_the_setting(client):
    answer = client.get("/healthz", HTTP_HOST="elsewhere.example")
    assert answer.status_code == 400 and "GLORYBRICK_ALLOWED_HOSTS" in answer.text


def test_a_form_without_its_token_is_explained():
    answer = Client(enforce_csrf_checks=True).post("/accounts/login/")
    assert answer.status_code == 403 and "out of date" in answer.text


def test_the_500_answers_need_no_database():
    client = Client(raise_request_exception=False)
    client.force_login(User.objects.create_user("ada"))
    with connection.execute_wrapper(database_is_down):
        page, api = client.get("/accounts/password/"), client.get("/api/v1/campaigns/")
    assert page.status_code == 500 and "Something broke" in page.text
    assert (api.status_code, api.json()["code"]) == (500, "server-error")


def test_pages_forbid_inline_code_and_framing(client):
    policy = client.get("/accounts/first/")["Content-Security-Policy"]
    assert "default-src 'self'" in policy and "frame-ancestors 'none'" in policy and "unsafe" not in policy


def test_static_files_are_gzipped_and_not_sent_twice(client):
    plain = client.get(STYLESHEET).getvalue()
    packed = client.get(STYLESHEET, HTTP_ACCEPT_ENCODING="gzip")
    assert gzip.decompress(packed.getvalue()) == plain
    again = client.get(STYLESHEET, HTTP_ACCEPT_ENCODING="gzip", HTTP_IF_NONE_MATCH=packed["ETag"])
    assert again.status_code == 304
