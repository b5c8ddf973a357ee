"""Using the pages as a person does: with the mouse, a finger or the keyboard."""

import re
import shutil
from pathlib import Path

from support.needs import lacking

AXE = Path(__file__).resolve().parents[2] / "node_modules/axe-core/axe.min.js"
TIMEOUT = 90_000  # generous, since a first run compiles the engine

# What the page wants next, and where on the screen: a checker to move, or the main button.
_NEXT = """async (timeout) => {
  for (const end = Date.now() + timeout; Date.now() < end; ) {
    const stage = document.querySelector(".stage[data-ply]");
    const control = stage?.querySelector(".spots .source, .primary:enabled:not([aria-disabled])");
    if (control) {
      const { x, y, width, height } = control.getBoundingClientRect();
      const label = control.matches(".source") ? "checker" : control.textContent;
      return { label, x: x + width / 2, y: y + height / 2, ply: Number(stage.dataset.ply) };
    }
    await new Promise((wake) => setTimeout(wake, 4));
  }
  return null;
}"""


def launch_chromium(playwright):
    """The headless shell has the same engine with no window around it, and takes half the time."""
    return playwright.chromium.launch(
        executable_path=shutil.which("chromium-headless-shell") or shutil.which("chromium"),
        args=["--disable-gpu", "--disable-quic", "--disable-background-networking"],
    )


class Line:
    """A page's socket, which the test can cut, and whose messages it can alter."""

    def __init__(self, page, alter=lambda message: message):
        self.page, self.alter, self.is_down, self.sockets = page, alter, False, []
        page.route_web_socket(re.compile("/socket"), self._connect)
        page.reload()

    def _connect(self, socket):
        if self.is_down:
            socket.close()
            return
        server = socket.connect_to_server()
        server.on_message(lambda message: socket.send(self.alter(message)))
        self.sockets += [socket, server]

    def cut(self):
        self.is_down = True
        for socket in self.sockets:
            socket.close()


def wanted(page, timeout=TIMEOUT):
    return page.evaluate(_NEXT, timeout)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def control(page, action):
    return page.locator(f"[data-action={action}]")


def act(page, action):
    control(page, action).click()


def choose(page, name, value):
    page.get_by_role("combobox", name=name, exact=True).select_option(value)


def choose_game(page, game):
    act(page, "game")
    page.locator(f"[data-game={game}]").click()


def start_game(page, game="backgammon", opponent="Computer", length=1, dice="fair"):
    choose_game(page, game)
    page.get_by_role("radio", name=opponent).check()
    choose(page, "Length", str(length))
    if opponent == "Computer":
        choose(page, "Level", "expert")
    if dice != "fair":
        page.get_by_text("Names, clock and dice").click()
        choose(page, "Dice", dice)
    press(page, "Start the game")
    page.locator(".stage").wait_for()


def post(page, route, **body):
    """Call the server as this visitor."""
    script = """async ([route, body]) => {
      const { api } = await import("/static/app/api.js");
      return api.post(route, body);
    }"""
    return page.evaluate(script, [route, body])


def open_table(page, at=None, **settings):
    """Sit down at a new table without the lobby's form. `at` describes a position to start from."""
    if at:
        settings["position"] = post(page, "/position", **at)["id"]
    table = post(page, "/tables", **settings)
    page.evaluate("(id) => (location.hash = `/table/${id}`)", table["id"])
    page.locator(".stage[data-ply]").wait_for()
    return table


def seat_two(visit, **settings):
    """Anna's page and Boris's, at a table between friends."""
    host = visit()
    table = open_table(host, opponent="friend", name="Anna", **settings)
    guest = visit(table["invite"])
    guest.get_by_label("Your name").fill("Boris")
    press(guest, "Join the game")
    host.locator(".strip.far .name", has_text="Boris").wait_for()
    return host, guest


def play_until(page, *labels, use=None):
    """Move the rearmost checker and press the main button, until that is one of `labels`."""
    use = use or (lambda found: page.mouse.click(found["x"], found["y"]))
    for _ in range(3000):
        found = wanted(page)
        assert found, f"nothing to do at: {page.locator('.prompt').inner_text()}"
        if found["label"] in labels:
            return found
        use(found)
    raise AssertionError(f"never reached {labels}")


def next_to_act(*pages):
    for _ in range(2000):
        for page in pages:
            if found := wanted(page, timeout=15):
                return page, found
    raise AssertionError("neither player has anything to do")


def play_on(pages, until):
    for _ in range(3000):
        page, found = next_to_act(*pages)
        if until(page, found):
            return page
        page.mouse.click(found["x"], found["y"])
    raise AssertionError("the game does not end")


def source(page, point):
    return page.locator(f".spots .source[data-point='{point}']")


def move(page, *points):
    """Tap checkers, each of which plays the first die that it can."""
    for point in points:
        source(page, point).click()


def throw(page, first, second):
    """Tap in a roll of real dice. A table asks for it to be confirmed."""
    press(page, str(first))
    press(page, str(second))
    if "/table/" in page.url and control(page, "confirm").count():
        act(page, "confirm")


def centre_of(page, point):
    """Where one of the near player's points is, found by the number written beside it."""
    # In one script, since the numbers are drawn afresh when the turn changes.
    script = """(board, index) => [board.querySelectorAll(".numbers text")[index], board]
      .map((element) => element.getBoundingClientRect().toJSON())"""
    label, board = page.locator(".board:has(.numbers text)").evaluate(script, point - 1)
    inward = -1 if point <= 12 else 1
    return label["x"] + label["width"] / 2, label["y"] + inward * board["height"] / 6


def drag(page, start, end):
    page.mouse.move(*centre_of(page, start))
    page.mouse.down()
    page.mouse.move(*centre_of(page, end), steps=3)
    page.mouse.up()


def position(page):
    """The board as a screen reader is told it."""
    return page.locator(".board").get_attribute("aria-label")


def assert_accessible(page):
    if not AXE.exists():
        lacking("axe-core (npm ci)")
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text(encoding="utf-8"))
    violations = page.evaluate(
        "async () => (await axe.run({resultTypes: ['violations']})).violations"
    )
    serious = {
        violation["id"]: [node["html"] for node in violation["nodes"]]
        for violation in violations
        if violation["impact"] in ("serious", "critical")
    }
    assert serious == {}, serious


def assert_in_view(page, *selectors):
    """Each match of each selector lies wholly inside the window, with nothing over its middle."""
    script = """(elements) => elements.filter((element) => {
      const { left, top, right, bottom } = element.getBoundingClientRect();
      const inside = Math.min(left, top, innerWidth - right, innerHeight - bottom) >= -1;
      const front = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
      return !inside || !(element.disabled || element.contains(front));
    }).map((element) => element.outerHTML.slice(0, 120))"""
    for selector in selectors:
        page.locator(selector).first.wait_for()
        assert page.locator(selector).evaluate_all(script) == []


def assert_fits(page):
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
