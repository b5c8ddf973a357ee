"""One server for all the browser tests, a Chromium for each file, and fresh visitors."""

import json

import pytest
from support import seeded_dice
from support.browser import TIMEOUT, launch_chromium

DESK = {"viewport": {"width": 1100, "height": 720}}
PHONE = {"viewport": {"width": 375, "height": 700}, "has_touch": True, "is_mobile": True}


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    with seeded_dice.serve(tmp_path_factory.mktemp("site") / "nardi.db") as server:
        yield server.url


@pytest.fixture(scope="module")
def chromium():
    # Playwright keeps an event loop running in this thread, so it must not outlive its tests.
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=TIMEOUT)
    with sync_playwright() as playwright:
        browser = launch_chromium(playwright)
        yield browser
        browser.close()


@pytest.fixture
def faults():
    """The bugs seen in a test's pages. The test fails unless it takes them out again."""
    seen = []
    yield seen
    assert seen == []


@pytest.fixture
def visit(site, chromium, faults, request):
    """Open a page as a new visitor. A bug in the page or the server fails the test."""
    contexts = []

    def note(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def check(response):
        if response.status == 500:
            faults.append(f"the server failed on {response.url}")

    def open_page(address="/", *, phone=False, locale="en", dark=False, **settings):
        stored = {
            "name": "nardi.v1.settings",
            "value": json.dumps({"speed": "instant", **settings}),
        }
        context = chromium.new_context(
            **(PHONE if phone else DESK),
            locale=locale,
            color_scheme="dark" if dark else "light",
            storage_state={"cookies": [], "origins": [{"origin": site, "localStorage": [stored]}]},
        )
        context.add_init_script(seeded_dice.page_script(f"{request.node.name} {len(contexts)}"))
        contexts.append(context)
        context.set_default_timeout(TIMEOUT)
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("console", note)
        page.on("response", check)
        page.goto(address if address.startswith("http") else f"{site}/#{address}")
        return page

    yield open_page
    for context in contexts:
        context.close()
