"""Opening a table through the lobby's form, and joining it by its link."""

from walker.checks import WalkError


def press(window, selector, index=0):
    control = window.ask("reach", selector, index)
    if not control or control["hindrance"]:
        raise WalkError(f"{selector} {control['hindrance'] if control else 'never appears'}")
    window.press(control["x"], control["y"])


def arrive(window, person, site, url):
    """Open an address as a new visitor with this person's screen and settings."""
    window.resize(*person.screen[:2])
    window.open(f"{site}/static/styles/base.css")  # any page of the site can reach its storage
    window.ask("store", {"settings": person.settings, "name": person.name})
    window.open(url)


def open_table(window, plan, chance):
    """Returns the table's id."""

    def choose(known_value, value):
        window.ask("choose", f".lobby select:has([value='{known_value}'])", value)

    press(window, "[data-action=game]")
    press(window, f"[data-game={plan.variant}]")
    window.ask("gone", "dialog")
    if plan.house_rules:
        _change_house_rules(window, plan.house_rules, chance)
    press(window, f"label:has([value={plan.opponent}])")
    if plan.opponent == "engine":
        choose("beginner", "beginner")
    choose("other", str(plan.length))
    if window.ask("count", ".optional .toggle") and chance.random() < 0.5:
        press(window, ".optional .toggle")
    press(window, ".lobby .card summary")
    choose("5+12", plan.clock)
    choose("typed", plan.dice)
    press(window, "[data-action=start]")
    return window.ask("address").rpartition("/")[2]


def _change_house_rules(window, changes, chance):
    press(window, "[data-action=house_rules]")
    window.ask("reach", "dialog select")
    for _ in range(changes):
        row = chance.randrange(window.ask("count", "dialog .toggle"))
        menu = f"dialog .toggle:nth-child({row + 1}) select"
        if values := window.ask("count", f"{menu} option"):
            window.ask("choose", menu, str(chance.randrange(values)))
        else:
            press(window, "dialog .toggle", row)
        window.ask("gone", "dialog [aria-busy=true]")
        if window.ask("count", ".conflict button"):
            press(window, ".conflict button")
            window.ask("gone", ".conflict button")
    press(window, ".dialog-title button")
    window.ask("gone", "dialog, [aria-busy=true]")
