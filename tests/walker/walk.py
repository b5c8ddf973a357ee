"""One table, played from the lobby to its end by pressing what the screen offers."""

import json
import random
import time
from collections import Counter
from typing import NamedTuple

from walker import checks, lobby
from walker.checks import WalkError
from walker.witness import Witness

PATIENCE = 120
"""Seconds for which a table may stand still. A first run compiles the engine."""
MOST_PRESSES = 1500
"""In one game. Random play need never end under some house rules."""


class Viewer(NamedTuple):
    window: object
    seats: list[int]


class Walk:
    def __init__(self, plan, server, window_for, patience=30):
        """`window_for(number, touch)` gives the window of the host (0) or the guest (1).

        A page that has been drawn may differ from the server for `patience` seconds.
        """
        self.plan, self.tally = plan, Counter()
        self._server, self._window_for, self._patience = server, window_for, patience
        self._chance = random.Random(plan.seed)
        self._viewers, self._witness, self._prices, self._trail = [], None, {}, []
        self._plan_game()

    def run(self, evidence):
        """Play the table. A failure saves screenshots and the log in the folder `evidence`."""
        try:
            self._sit_down()
            while self._step():
                pass
        except Exception as error:
            saved = self._save(evidence)
            raise WalkError(f"seed {self.plan.seed}: {error}\n{self.plan}\nsee {saved}*") from error
        finally:
            if self._witness:
                self._witness.close()
            for window, _ in self._viewers:
                window.open("about:blank")
        return self.tally

    def _sit_down(self):
        plan, site = self.plan, self._server.url
        host = self._arrive(0, f"{site}/", [0, 1] if plan.opponent == "local" else [0])
        table_id = lobby.open_table(host, plan, self._chance)
        if plan.opponent == "friend":
            guest = self._arrive(1, host.ask("value", ".prompt .copyable input"), [1])
            lobby.press(guest, "[data-action=join]")
            guest.ask("gone", "[data-action=join]")
            guest.ask("appears", "[data-action=exits]")
        language = plan.people[0].settings["language"]
        self._witness = Witness(f"{self._server.socket_url(table_id)}?lang={language}")

    def _arrive(self, number, url, seats):
        person = self.plan.people[number]
        window = self._window_for(number, person.screen[2])
        self._viewers.append(Viewer(window, seats))
        lobby.arrive(window, person, self._server.url, url)
        return window

    def _plan_game(self):
        self._presses = 0
        plays_out = self._chance.random() < self.plan.play_out
        self._give_up_at = MOST_PRESSES if plays_out else self._chance.randint(2, 30)

    def _step(self):
        """Check the pages and press one control. Returns whether the table goes on."""
        views = self._agreed_views()
        self._book()
        if self._witness.state["status"] == "over":
            return False
        due = [pair for pair in views if checks.is_due(pair[0].seats, self._witness)]
        if not due:
            self._await_server()
        elif self._chance.random() < 0.004:
            self.tally["reloads"] += 1
            self._trail.append("reload")
            self._chance.choice(self._viewers).window.reload()
        else:
            self._act(*self._chance.choice(due))
        return True

    def _agreed_views(self):
        """Each viewer with what their page shows, once all the pages agree with the server."""
        witness, since, seq = self._witness, time.monotonic(), None
        while True:
            witness.listen()
            if witness.state["seq"] != seq:
                seq, since = witness.state["seq"], time.monotonic()
            views = [(viewer, self._look(viewer, witness.state["ply"])) for viewer in self._viewers]
            witness.listen()
            complaints = (
                checks.disagreement(view, viewer.seats, witness.screen["names"], witness)
                if view
                else f"the page of {viewer.seats} does not settle"
                for viewer, view in views
            )
            if not (complaint := next(filter(None, complaints), None)):
                self.tally["pages checked"] += len(views)
                return views
            is_drawn = all(view for _, view in views)
            if time.monotonic() - since > (self._patience if is_drawn else PATIENCE):
                raise WalkError(complaint)
            witness.listen(0.05)

    def _look(self, viewer, ply=-1):
        for is_last_try in (False, True):
            reply = viewer.window.ask("look", ply, 2000)
            if reply["faults"]:
                raise WalkError(f"the page threw: {reply['faults']}")
            if not (view := reply["view"]):
                return None
            if view["refusal"]:
                raise WalkError(f"the page refused what it offered: {view['refusal']}")
            if not (fault := checks.layout_fault(view)):
                return view
            if is_last_try:
                raise WalkError(fault)
            # A page may take a frame to fit itself to new text.
            viewer.window.ask("drawn")
        return None

    def _await_server(self):
        seq, end = self._witness.state["seq"], time.monotonic() + PATIENCE
        while self._witness.state["seq"] == seq:
            if time.monotonic() > end:
                raise WalkError("nothing is due from anybody, and the table stands still")
            self._witness.listen(1)

    def _book(self):
        while self._witness.bookings:
            booking = self._witness.bookings.pop(0)
            self.tally["prices checked"] += checks.check_booking(booking, self._prices)
            if booking.cause != "end":
                self.tally["games"] += 1
                self.tally[f"games ended by {booking.cause}"] += 1
            self._prices = {}
            self._plan_game()

    def _act(self, viewer, view):
        kinds = {control["kind"] for control in view["controls"]}
        is_early_end = self._presses >= self._give_up_at
        is_question = bool(kinds & {"take", "accept"})
        self._presses += 1
        if "next_game" in kinds and self.tally["games"] >= self.plan.games:
            if "end_session" in kinds:
                return self._press(viewer, view, "end_session")
            return self._exit(viewer, leave=True)
        if not is_question and "next_game" not in kinds:
            if is_early_end and "double" in kinds and self._chance.random() < 0.5:
                return self._press(viewer, view, "double")
            if is_early_end or self._chance.random() < 0.002:
                is_stuck = self._presses > self._give_up_at + 12
                leave = is_early_end and (is_stuck or self._chance.random() < 0.08)
                return self._exit(self._chance.choice(self._viewers), leave, is_early_end)
        return self._press(viewer, view, self._pick(kinds, is_early_end))

    def _pick(self, kinds, is_early_end):
        chances = {
            "pass": 0 if self._give_up_at == MOST_PRESSES else 0.5,
            "beaver": 0.4,
            "decline": 0.2 if is_early_end else 1,
            "double": 0.04 if self._give_up_at == MOST_PRESSES else 0.4,
            "undo": 0.03,
            "hint": 0.002,
        }
        for kind, chance in chances.items():
            if kind in kinds and self._chance.random() < chance:
                return kind
        return min(kinds & checks.DUE)

    def _exit(self, viewer, leave, is_meant=True):
        """Open the flag's dialog, and resign or leave. Unless it is meant, offer the least."""
        lobby.press(viewer.window, "[data-action=exits]")
        viewer.window.ask("reach", "dialog[open]")
        view = self._look(viewer)
        offers = [control for control in view["controls"] if control["kind"] == "resign"]
        if leave:
            kinds = {control["kind"] for control in view["controls"]}
            self._press(viewer, view, "leave" if "leave" in kinds else "end_session")
        elif offers:
            self._press(viewer, view, "resign", offers if is_meant else offers[:1])
        else:
            self._press(viewer, view, "no")

    def _press(self, viewer, view, kind, among=None):
        controls = among or [control for control in view["controls"] if control["kind"] == kind]
        control = self._chance.choice(controls)
        if kind == "source" and self._chance.random() < 0.7:
            control = max(controls, key=lambda each: each["point"])  # games are shorter so
        if kind in checks.PRICED:
            self._prices[kind] = checks.price_on(control), viewer.seats
        self.tally["presses"] += 1
        self.tally[f"pressed {kind}"] += 1
        self._trail.append(f"ply {view['ply']}, {viewer.seats}: {kind} {control['label']}")
        seq = self._witness.state["seq"]
        if view["dialog"]:
            lobby.press(
                viewer.window, "dialog[open] [data-action]", view["controls"].index(control)
            )
        else:
            viewer.window.press(control["x"], control["y"])
        if kind in ("double", "pass", "beaver", *checks.PRICED) or view["dialog"]:
            self._answer(viewer, seq if view["dialog"] and kind != "no" else None)

    def _answer(self, viewer, seq):
        """Say yes if the page asks a second time. After an exit, wait until the server has it."""
        if viewer.window.ask("count", "dialog[open] [data-action=yes]"):
            (yes,) = [each for each in self._look(viewer)["controls"] if each["kind"] == "yes"]
            viewer.window.press(yes["x"], yes["y"])
            viewer.window.ask("gone", "dialog[open]")
        viewer.window.ask("drawn")
        if seq == self._witness.state["seq"]:
            self._await_server()

    def _save(self, folder):
        folder.mkdir(parents=True, exist_ok=True)
        stem = folder / f"seed-{self.plan.seed}"
        for window, seats in self._viewers:
            stem.with_suffix(f".{seats[0]}.png").write_bytes(window.screenshot())
        record = {"plan": repr(self.plan), "presses": self._trail}
        if witness := self._witness:
            record |= {"terms": witness.table["terms"], "state": witness.state, "log": witness.log}
            record |= {"screen": witness.screen, "position": witness.moment["id"]}
        stem.with_suffix(".json").write_text(
            json.dumps(record, ensure_ascii=False, indent=1), "utf-8"
        )
        return stem
