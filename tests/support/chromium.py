"""Fixtures for using the site in a real browser."""

from contextlib import contextmanager

import pytest
from django.conf import settings
from django.test import Client
from playwright.sync_api import Error, sync_playwright

from tests.support.processes import program

PHONE = 375
# The headless shell draws no browser round the page, and so costs much less.
PROGRAMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
CUT_SHORT = ("net::ERR_ABORTED", "Not attached to an active page", "interrupted by another navigation")
# Chromium logs a refused form's 4xx, which `on_response` judges; and htmx a poll that is cut off by leaving the page.
NO_FAULT = ("Failed to load resource", "htmx:sendAbort", "htmx:afterRequest")


def submit(button):
    """Press a form's button, and wait for the next page. The site's script first makes sure of the connection."""
    with button.page.expect_navigation():
        button.click()


def leave_while_offline(page):
    """Chromium sometimes puts a page back online as it goes, and the page then sends what it had kept."""
    page.evaluate("""() => {
        window.fetch = () => Promise.reject(new TypeError("Failed to fetch"));
        XMLHttpRequest.prototype.send = () => {};
    }""")
    page.goto("about:blank")


def despite_a_live_reload(page, navigate):
    """An open page reloads itself when its game moves on, which cuts short a visit begun at that moment."""

    def navigated(*given, **named):
        try:
            return navigate(*given, **named)
        except Error as error:
            if not any(words in error.message for words in CUT_SHORT):
                raise
            page.wait_for_timeout(500)
            return navigate(*given, **named)

    return navigated


@pytest.fixture(scope="session")
def browser():
    with running_chromium() as chromium:
        yield chromium


@contextmanager
def running_chromium():
    path = program(*PROGRAMS)
    quiet = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-sync"]
    quiet += ["--in-process-gpu", "--disable-software-rasterizer", "--disable-site-isolation-trials"]
    with pytest.MonkeyPatch.context() as patch:
        # Playwright keeps an event loop in this thread, which Django takes for async code.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        with sync_playwright() as playwright:
            chromium = playwright.chromium.launch(executable_path=path, args=quiet)
            yield chromium
            chromium.close()


@pytest.fixture
def open_page(browser, live_server, transactional_db):
    """`open_page(user, "/path/", width=375)` is a page on `live_server`, signed in unless `user` is None.

    Other keywords go to Playwright's `new_context`. A script error, a CSP violation, a missing file or a
    5xx answer on any page fails the test.
    """
    contexts, faults = [], []

    def on_console(message):
        if message.type == "error" and not message.text.startswith(NO_FAULT):
            faults.append(message.text)

    def on_response(response):
        if response.status >= 500 or (response.status >= 400 and settings.STATIC_URL in response.url):
            faults.append(f"{response.status} for {response.url}")

    def open_page(user=None, path=None, width=PHONE, **options):
        viewport = {"width": width, "height": 812}
        options.setdefault("service_workers", "block")  # a worker would hide requests from `page.route`
        context = browser.new_context(base_url=live_server.url, viewport=viewport, **options)
        contexts.append(context)
        if user is not None:
            client = Client()
            client.force_login(user)
            name = settings.SESSION_COOKIE_NAME
            context.add_cookies([{"name": name, "value": client.cookies[name].value, "url": live_server.url}])
        page = context.new_page()
        page.goto = despite_a_live_reload(page, page.goto)
        page.reload = despite_a_live_reload(page, page.reload)
        page.on("console", on_console)
        page.on("response", on_response)
        page.on("pageerror", lambda error: faults.append(str(error)))
        if path is not None:
            page.goto(path)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults, "The browser saw errors:\n" + "\n".join(faults)
