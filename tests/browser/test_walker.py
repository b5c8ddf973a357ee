"""A short walk, and proof that each of the walker's checks can fail. `make walk` goes further."""

import dataclasses
import functools

import pytest
from walker.browsers import ChromiumWindow
from walker.checks import WalkError
from walker.plan import plan_for
from walker.server import serve
from walker.walk import Walk

pytestmark = pytest.mark.needs("chromium")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with serve(tmp_path_factory.mktemp("walker")) as server:
        yield server


@pytest.fixture(scope="module")
def window_for(chromium):
    return functools.cache(
        lambda number, touch: ChromiumWindow(chromium, touch, f"{number} {touch}")
    )


def plan(seed, play_out=0, **changes):
    return dataclasses.replace(plan_for(seed, play_out), **changes)


@pytest.mark.parametrize(
    "table",
    [
        plan(0, opponent="friend", dice="fair", length=0, games=2),
        plan(3, opponent="engine", dice="typed", length=5, games=1),
        plan(2, 1, variant="hypergammon", opponent="local", dice="typed", length=1, house_rules=0),
        plan(5, variant="tavli", opponent="friend", dice="typed", length=7, games=3),
    ],
    ids=lambda table: f"{table.opponent}-{table.variant}",
)
def test_a_table_is_played_to_its_end_by_what_the_screen_offers(
    table, server, window_for, tmp_path
):
    tally = Walk(table, server, window_for).run(tmp_path)
    assert tally["games"] >= 1
    assert tally["games ended by play"] if table.play_out else tally["prices checked"]


def test_doubles_are_passed_at_the_price_on_the_button(server, window_for, tmp_path):
    # With typed dice and no computer, the seed decides everything.
    terms = {"opponent": "local", "dice": "typed", "length": 0, "clock": "", "house_rules": 0}
    table = plan(34, variant="backgammon", games=4, **terms)
    tally = Walk(table, server, window_for).run(tmp_path)
    assert tally["prices checked"] >= tally["games ended by pass"] > 0


# A script of the table page, a piece of it, what replaces that piece, and what the walker must say.
BREAKS = {
    "out of view": ("stage/stage.js", "fill(root, this.element);",
        "$& this.#actions.style.cssText = 'position: fixed; top: 100vh';", "is out of view"),
    "covered": ("stage/stage.js", "fill(root, this.element);",
        "$& root.appendChild(h('p')).style.cssText = 'position: fixed; inset: 0; z-index: 99';",
        "is covered"),
    "no control": ("table/input.js", "askForDice(stage,", "void (stage,", "offers nothing"),
    "wrong name": ("stage/stage.js", '{ class: "headline" }, text',
        "{ class: 'headline' }, 'Waiting for Nobody'", "the page says 'Waiting for Nobody'"),
    "wrong price": ("table/choices.js", "button(exit.label,", "button(exit.label + ' 99',",
        "showed 99 points"),
    "throws": ("stage/dice-input.js", "dice.push(die);", "$& dice.missing();", "the page threw"),
}  # fmt: skip


@pytest.mark.parametrize("fault", BREAKS)
def test_the_walker_finds_a_broken_page(fault, server, chromium, tmp_path):
    script, piece, replacement, complaint = BREAKS[fault]
    windows = []

    def alter(route):
        reply = route.fetch()
        route.fulfill(
            response=reply, body=reply.text().replace(piece, replacement.replace("$&", piece))
        )

    def broken_window(number, touch):
        windows.append(ChromiumWindow(chromium, touch, f"{number} {touch}"))
        windows[-1].page.route(f"**/static/{script}", alter)
        return windows[-1]

    opponent = "friend" if fault == "wrong name" else "local"
    table = plan(0, opponent=opponent, dice="typed", length=5, clock="", house_rules=0)
    with pytest.raises(WalkError, match=f"seed 0: .*{complaint}"):
        Walk(table, server, broken_window, patience=3).run(tmp_path)
    assert (tmp_path / "seed-0.0.png").read_bytes().startswith(b"\x89PNG")
    for window in windows:
        window.page.context.close()
