"""A browser that used the release keeps its `nardi.v1.*` items, and the pages still read them."""

import json
import re
import shutil
from pathlib import Path

import httpx
import pytest
from support.browser import TIMEOUT, press
from support.serving import ServerProcess
from support.visitors import Visitor, sha256, wait_for

import nardi
from release.records import released

STORED = released("browser")
FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]

needs_a_browser = pytest.mark.needs("chromium", "playwright")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with ServerProcess(tmp_path_factory.mktemp("site") / "nardi.sqlite") as server:
        yield server.url


@pytest.fixture(scope="module")
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)
        yield browser
        browser.close()


@pytest.fixture
def returning(site, chromium):
    """Makes a page in a browser that holds the released items, and perhaps more."""
    contexts = []

    def new_page(more=None):
        items = [{"name": k, "value": json.dumps(v)} for k, v in (STORED | (more or {})).items()]
        state = {"cookies": [], "origins": [{"origin": site, "localStorage": items}]}
        contexts.append(chromium.new_context(base_url=site, locale="en", storage_state=state))
        contexts[-1].set_default_timeout(TIMEOUT)
        return contexts[-1].new_page()

    yield new_page
    for context in contexts:
        context.close()


@needs_a_browser
def test_the_token_the_name_the_settings_and_the_last_kind_of_game_are_remembered(returning):
    page = returning()
    page.goto("/")
    with page.expect_request(lambda r: r.method == "POST" and r.url.endswith("/tables")) as asked:
        press(page, "Start the game")
    assert asked.value.headers["authorization"] == f"Bearer {STORED['nardi.v1.token']}"
    wanted = {
        "variant": "long",
        "options": {"block_check": "step"},
        "length": 5,
        "opponent": "local",
        "level": "advanced",
        "dice": "typed",
        "help": True,
        "name": "Anna",
        "opponent_name": "Boris",
        "clock": {"seconds": 300, "delay": 12},
    }
    assert {key: asked.value.post_data_json.get(key) for key in wanted} == wanted
    root = page.locator("html")
    assert (root.get_attribute("data-theme"), root.get_attribute("data-wood")) == ("dark", "felt")


@needs_a_browser
def test_a_match_that_was_being_corrected_is_still_there_and_replaces_the_old_one(returning):
    page = returning()
    with page.expect_request("**/api/record*") as replayed:
        page.goto("/#/enter")
    assert STORED["nardi.v1.entry"].items() <= replayed.value.post_data_json.items()
    with page.expect_request("**/api/library/matches/*") as asked:
        press(page, "Save and review")
    assert asked.value.url.endswith(STORED["nardi.v1.entry-corrects"])


@needs_a_browser
def test_finished_lessons_and_tapped_throws_are_remembered(returning):
    page = returning()
    page.goto("/#/learn")
    page.locator("a[href='#/learn/long/moving']").first.wait_for()
    assert page.get_by_role("link", name="(finished)").count() == len(STORED["nardi.v1.lessons"])
    with page.expect_request("**/api/dice/test*") as asked:
        page.goto("/#/dice")
    assert asked.value.post_data_json["throws"] == STORED["nardi.v1.throws"]


@needs_a_browser
def test_a_tables_hash_chain_goes_on_from_its_stored_secret(returning, site):
    with httpx.Client(base_url=site, trust_env=False) as client:
        anna = Visitor(client, STORED["nardi.v1.token"])
        table = anna.open(opponent="friend")
        boris = Visitor(client)
        boris.join(table)
        chain = ["5" * 64]
        for _ in range(2048):
            chain.append(sha256(chain[-1]))
        anna.do("chain", anchor=chain[-1])
        boris.do("chain", anchor=boris.chain.anchor)
        anna.act("roll")
        kept = {"commitment": table["commitment"], "secret": chain[0], "anchors": chain[-1:]}
        page = returning({f"nardi.v1.dice.{table['id']}": kept | {"linkedAt": []}})
        page.goto(f"/#/table/{table['id']}")
        wait_for(lambda: anna.look()["state"]["heads"][0] != chain[-1])
        assert {"player": 0, "link": chain[-2]} in anna.look()["proof"]["log"]


def test_the_pages_still_read_every_stored_setting():
    scripts = Path(nardi.__file__).parent.rglob("*.js")
    source = "\n".join(script.read_text("utf-8") for script in scripts)
    assert '"nardi.v1.' in source
    for name in STORED["nardi.v1.settings"]:
        assert re.search(rf'settings\.{name}\b|"{name}"', source), name
