"""Using the pages as a person does: with the mouse, a finger or the keyboard."""

from pathlib import Path

from support.needs import lacking

AXE = Path(__file__).resolve().parents[2] / "node_modules/axe-core/axe.min.js"
TIMEOUT = 90_000  # generous, since a first run compiles the engine

# What the page wants next, and where on the screen: a checker to move, or the main button.
_NEXT = """async (timeout) => {
  for (const end = Date.now() + timeout; Date.now() < end; ) {
    const stage = document.querySelector(".stage[data-ply]");
    const control = stage?.querySelector(".spots .source, .actions .primary:enabled");
    if (control) {
      const { x, y, width, height } = control.getBoundingClientRect();
      const label = control.matches(".source") ? "checker" : control.textContent;
      return { label, x: x + width / 2, y: y + height / 2, ply: Number(stage.dataset.ply) };
    }
    await new Promise((wake) => setTimeout(wake, 4));
  }
  return null;
}"""


def wanted(page, timeout=TIMEOUT):
    return page.evaluate(_NEXT, timeout)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def choose(page, name, value):
    page.get_by_role("combobox", name=name, exact=True).select_option(value)


def start_game(page, game="backgammon", opponent="Computer", length=1, dice="fair"):
    choose(page, "Game", game)
    page.get_by_role("radio", name=opponent).check()
    choose(page, "Length", str(length))
    if opponent == "Computer":
        choose(page, "Level", "expert")
    if dice != "fair":
        page.get_by_text("Names, clock and dice").click()
        choose(page, "Dice", dice)
    press(page, "Start the game")
    page.locator(".stage").wait_for()


def play_until(page, *labels, use=None):
    """Move the rearmost checker and press the main button, until that is one of `labels`."""
    use = use or (lambda control: page.mouse.click(control["x"], control["y"]))
    for _ in range(3000):
        control = wanted(page)
        assert control, f"nothing to do at: {page.locator('.prompt').inner_text()}"
        if control["label"] in labels:
            return control
        use(control)
    raise AssertionError(f"never reached {labels}")


def source(page, point):
    return page.locator(f".spots .source[data-point='{point}']")


def move(page, *points):
    """Tap checkers, each of which plays the first die that it can."""
    for point in points:
        source(page, point).click()


def throw(page, first, second):
    """Tap in a roll of real dice."""
    press(page, str(first))
    press(page, str(second))


def centre_of(page, point):
    """Where one of the near player's points is, found by the number written beside it."""
    label = page.locator(".numbers text").nth(point - 1).bounding_box()
    board = page.locator(".board").bounding_box()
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
    assert serious == {}


def assert_fits(page):
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
