"""Works out again every fact that the tutor quotes, from the plain rules in `oracle`.

`CHECKS` has a test for each sentence, under words from it. Replies are the engine's, so each is
checked to be legal and among its best, and is then counted here.
"""

import re
from dataclasses import dataclass
from functools import cache, cached_property

from support import oracle

from nardi import Engine, Moment, Roll
from nardi.analysis.lookahead import best_replies

THROWS = [(first, second) for first in range(1, 7) for second in range(1, 7)]
ROLLS = [(max(throw), min(throw)) for throw in THROWS]
POINTS = range(1, 25)


def pips(side):
    return sum(point * count for point, count in enumerate(side))


@cache
def rolls_to_bear_off(rules, side):
    if oracle.all_off(side):
        return 0
    nobody = (15,) + (0,) * 25
    ends = {r: oracle.legal_results(rules, side, nobody, oracle.dice_of(r)) for r in set(ROLLS)}
    return 1 + sum(min(rolls_to_bear_off(rules, me) for me, _ in ends[r]) for r in ROLLS) / 36


def holds(rules, me, them, point):
    is_pin = them[oracle.theirs(rules, point)] == oracle.PINNED
    return is_pin or me[point] >= (2 if rules.hitting or rules.pinning else 1)


def pinned(side):
    return {point for point in POINTS if side[point] == oracle.PINNED}


class Side:
    """A board after one of the plays, in the numbering of the player who made it.

    `me` and `them` are plain counts. `sides`, next plays and replies have the oracle's pins.
    """

    def __init__(self, moment, choice=None):
        self.moment, self.rules, self.choice = moment, moment.rules, choice
        position = choice.action.after if choice else moment.position
        self.me, self.them = position.mover, position.opponent
        self.theirs = {p: self.them[oracle.theirs(self.rules, p)] for p in POINTS}
        me, them = self.sides = oracle.sides_of(position)
        self.pinned, self.pins = pinned(me), {25 - point for point in pinned(them)}
        self.held = {p for p in POINTS if holds(self.rules, me, them, p)}
        self.closed = {p for p in POINTS if self.is_closed(me, them, p)}
        self.ahead = {p for p in POINTS if any(self.them[oracle.theirs(self.rules, p) + 1 :])}
        self.blots = {p for p in self.ahead if me[p] == 1} - self.pins
        self.home = len(self.held & set(range(1, 7)))
        self.head = oracle.head(self.rules)

    def is_closed(self, me, them, point):
        return holds(self.rules, them, me, oracle.theirs(self.rules, point))

    def open(self, point):
        return ", ".join(str(die) for die in range(1, 7) if point - die not in self.closed)

    def reaches(self, source, die, point):
        """Whether an opposing checker on `source` comes to `point` with a die."""
        gap = oracle.theirs(self.rules, source) - oracle.theirs(self.rules, point)
        return self.theirs[source] and source not in self.pins and gap == die

    def row(self, point):
        """The held points in one row with this one, along the opponent's way."""
        way = "".join("x" if oracle.theirs(self.rules, q) in self.held else " " for q in POINTS)
        place = oracle.theirs(self.rules, point) - 1
        found = [m for m in re.finditer("x+", way) if m.start() <= place < m.end()]
        return [oracle.theirs(self.rules, q + 1) for m in found for q in range(*m.span())]

    @cached_property
    def next_plays(self):
        results = {
            roll: oracle.legal_results(self.rules, *self.sides, oracle.dice_of(roll))
            or {self.sides: roll}
            for roll in set(ROLLS)
        }
        return [results[roll] for roll in ROLLS]

    def can(self, test):
        return sum(any(test(*end) for end in ends) for ends in self.next_plays)

    def must(self, test):
        return sum(all(test(*end) for end in ends) for ends in self.next_plays)

    @cached_property
    def replies(self):
        engine, after = Engine(self.rules, "expert"), self.moment.after(self.choice.action)
        found = {roll: each.position for roll, each in best_replies(engine, after).items()}
        is_one_play = not (self.rules.extra_roll or self.rules.ladder_from_roll)
        for roll, position in (
            found.items() if is_one_play and self.rules.handover == "none" else ()
        ):
            ranked = engine.rank(after.after(Roll(roll)))
            equities = {play.play.after: play.equity for play in ranked} or {after.position: 0}
            assert equities[position.swapped()] > max(equities.values()) - 0.1, (after, roll)
        return [oracle.sides_of(found[roll]) for roll in ROLLS]

    def replying(self, test):
        return sum(bool(test(self, me, them)) for me, them in self.replies)


def is_hit(side, me, _):
    return me[25] > side.me[25]


def is_pointed_on(side, _, them):
    return any(side.me[p] == 1 and them[25 - p] >= 2 for p in POINTS)


def makes_point(side, them, points):
    return any(them[p] >= 2 and side.them[p] < 2 for p in points)


def is_threat(side, me, them):
    return is_hit(side, me, them) or makes_point(side, them, POINTS)


def gets_free(side, _, them):
    return makes_point(side, them, range(18, 25)) or sum(them[18:]) < sum(side.them[18:])


def pinned_on(points):
    return lambda side, me, _: pinned(me) - side.pinned & set(points)


def opponent_can(side, test):
    me, them = side.sides
    ends = (oracle.legal_results(side.rules, them, me, oracle.dice_of(roll)) for roll in ROLLS)
    return sum(any(test(*end) for end in each) for each in ends)


def first_checker_passes(side):
    """The opponent's throws after which one of their checkers is past the head."""
    return opponent_can(side, lambda them, _: any(them[:12]))


def can_take(side, point):
    """The opponent's throws with which they can hold a point."""
    theirs = oracle.theirs(side.rules, point)
    return opponent_can(side, lambda them, me: holds(side.rules, them, me, theirs))


def joins_a_wall(case, f):
    way = "".join("x" if p in case.played.closed | {case.point} else " " for p in range(25))
    [(low, high)] = [m.span() for m in re.finditer("x+", way) if m.start() <= case.point < m.end()]
    return (f["row"], f["count"]) == (high - low, sum(case.played.me[high:]))


def leaves_blot(me, them):
    return any(me[p] == 1 and any(them[26 - p :]) for p in POINTS)


def share(chance):
    return f"{100 * chance:.1f}%"


@dataclass
class Case:
    """One decision. `point` is the one that the last sentence named, which "it" refers to."""

    decision: object
    point: int = 0

    def __post_init__(self):
        self.moment, self.advice = self.decision.moment, self.decision.cube
        self.rules, self.before = self.moment.rules, Side(self.moment)
        if self.decision.kind == "play":
            self.played = Side(self.moment, self.decision.played)
            self.best = Side(self.moment, self.decision.best)

    def both(self, f, name, count):
        return (f[name], f[f"best_{name}"]) == (count(self.played), count(self.best))

    def replies(self, f, test):
        return self.both(f, "rolls", lambda side: side.replying(test))

    def chances(self, f, results):
        worse, better = (c.chances.by_result for c in (self.decision.played, self.decision.best))
        middle = len(worse) // 2
        part = {"win": slice(middle + 1, None), "big": slice(middle + 2, None)}.get(
            results, slice(middle - 1)
        )
        return (f["worse"], f["better"]) == (share(sum(worse[part])), share(sum(better[part])))

    def hit_on(self, point):
        return self.before.theirs[point] == self.played.theirs[point] == 1 > self.best.theirs[point]

    def builders(self, f):
        useful = self.best.ahead & set(range(3, 10) if self.rules.hitting else POINTS)
        wanted = useful - self.played.held - self.best.held

        def count(side):
            return side.can(
                lambda *end: (
                    any(holds(self.rules, *end, p) for p in wanted)
                    and all(holds(self.rules, *end, p) for p in side.held & useful)
                )
            )

        return self.both(f, "rolls", count)

    def timing(self, f):
        last = 9 if self.rules.hitting else self.best.head - 1
        kept = {p for p in self.played.held & self.best.held & self.best.ahead if p <= last}
        return self.both(
            f,
            "rolls",
            lambda s: s.must(lambda *end: not all(holds(self.rules, *end, p) for p in kept)),
        )

    def row(self, f):
        row = self.best.row(f["point"])
        others = [len(self.played.row(p)) for p in row]
        others += [len(r) for p in POINTS if set(r := self.played.row(p)) <= self.played.ahead]
        ends = {f["point"], f["other_point"]} == {row[0], row[-1]}
        lengths = (f["row"], f["played_row"]) == (len(row), max(others))
        return ends and lengths and set(row) <= self.best.ahead and len(row) > max(others)

    def locked_in(self, f):
        rows = (self.best.row(point) for point in self.best.held & self.best.ahead)
        row = [oracle.theirs(self.rules, point) for point in max(rows, key=len)]
        return len(row) >= 6 and f["count"] == sum(self.best.them[max(row) + 1 :])

    def mother(self):
        """What the better play wins at once by the mother rule."""
        return oracle.mother_points(self.rules, *self.best.sides)

    def outpost(self, f):
        front = {oracle.theirs(self.rules, self.best.head - die) for die in range(1, 7)}
        free = {p for p in front - self.best.held if not self.best.theirs[p]}
        return f["numbers"] == ", ".join(str(d) for d in range(1, 7) if self.point - d in free)

    def placing(self, f):
        def more(one, other):
            points = [p for p in range(25, -1, -1) if one.me[p] > other.me[p]]
            return ", ".join({25: "bar", 0: "off"}.get(p, str(p)) for p in points)

        return f == {"best": more(self.best, self.played), "played": more(self.played, self.best)}

    def key_replies(self, f):
        for reply in self.decision.key_replies:
            for side, play in (self.played, reply.to_played), (self.best, reply.to_best):
                sides, dice = side.sides[::-1], oracle.dice_of(reply.dice)
                ends = oracle.legal_results(self.rules, *sides, dice) or [sides]
                assert play is None or oracle.sides_of(play.after) in ends
        return f["rolls"] == ", ".join("{}-{}".format(*r.dice) for r in self.decision.key_replies)

    def worth(self, points):
        """The doubler's gain if the game ends so, in points or in chances of winning the match."""
        moment = self.moment
        if not moment.match_length:
            return points
        needs = [moment.match_length - moment.score[moment.player ^ side] for side in (0, 1)]
        left = needs[0] - max(points, 0), needs[1] - max(-points, 0)
        if min(left) <= 0:
            return float(left[0] <= 0)
        length, is_crawford = moment.match_length, min(left) == 1 < min(needs)
        start = Moment.start(self.rules, length, (length - left[0], length - left[1]), is_crawford)
        return Engine(self.rules, "expert").evaluate(start).match_chance

    def mean_worths(self, cube, with_gammons):
        """Of the doubler's wins, and of their losses."""
        chances = self.advice.chances.by_result
        middle = len(chances) // 2
        for sign in 1, -1:
            sizes = range(1, middle + 1 if with_gammons else 2)
            weights = [chances[middle + sign * size] + 1e-12 * (size == 1) for size in sizes]
            worths = [self.worth(sign * size * cube) for size in sizes]
            yield sum(map(float.__mul__, weights, map(float, worths))) / sum(weights)

    def take_points(self, cube, with_gammons, taker=1):
        """Dead and live, by the recursion over redoubles. The taker is 1 if it is the opponent."""
        win, loss = self.mean_worths(2 * cube, with_gammons)
        worst, best = (win, loss) if taker else (loss, win)
        passed = self.worth(cube if taker else -cube)
        dead = (passed - worst) / (best - worst)
        if cube >= 128 * self.moment.cube.value:
            return dead, dead
        cashes = 1 - self.take_points(2 * cube, with_gammons, 1 - taker)[1]
        cashed = self.worth(-2 * cube if taker else 2 * cube)
        return dead, cashes * (passed - worst) / (cashed - worst)

    def needs(self, f, with_gammons):
        quoted = [int(figure) for figure in re.findall(r"\d+", f["needs"])]
        dead, live = self.take_points(self.moment.cube.value, with_gammons)
        return abs(quoted[0] - 100 * live) < 0.6 > abs(quoted[-1] - 100 * dead)

    def gammons(self, f):
        chances = self.advice.chances.by_result
        middle = len(chances) // 2
        shares = share(sum(chances[middle + 2 :])), share(sum(chances[: middle - 1]))
        return (f["lost"], f["won"]) == shares and self.needs(f, True)

    def doubling_point(self, f):
        cube = self.moment.cube.value
        (win, loss), (win_2, loss_2), (_, loss_4) = (
            self.mean_worths(times * cube, True) for times in (1, 2, 4)
        )
        risk = loss - (loss_4 if self.worth(2 * cube) == self.worth(4 * cube) else loss_2)
        return abs(int(f["opens"][:-1]) - 100 * risk / (risk + win_2 - win)) < 0.6

    def market_losers(self, f):
        """The engine plays each roll more carefully here, so a few sequences may differ."""
        engine = Engine(self.rules, "expert")

        @cache
        def then(moment, roll):
            return (
                moment
                if moment.is_over
                else (m := moment.after(Roll(roll))).after(engine.choose(m))
            )

        @cache
        def is_lost(moment):
            if moment.is_over:
                return moment.result.winner == self.moment.player
            return not engine.cube(moment).take

        lost = sum(is_lost(then(then(self.moment, one), other)) for one in ROLLS for other in ROLLS)
        return abs(f["losers"] - lost) <= 0.05 * 1296

    def wins(self, f, is_taker=False):
        return f["win"] == share(self.advice.chances.lose if is_taker else self.advice.chances.win)

    def is_best(self, text):
        return self.decision.text(self.decision.best) == text


def cut_short(side):
    return sum(
        all(left and not oracle.all_off(me) for (me, _), left in ends.items())
        for ends in side.next_plays
    )


def race(c, f):
    return (f["pips"], f["opposing_pips"]) == (pips(c.best.me), pips(c.best.them))


def home_blots(side):
    return sum(count == 1 for count in side.them[1:7])


def effective_pips(side):
    return 49 / 6 * rolls_to_bear_off(side.rules, side.me)


CHECKS = {
    # Hits
    "Hit: ": lambda c, f: (
        c.hit_on(f["point"])
        and f["point"] > 6
        and (f["pips"], f["played_pips"]) == (pips(c.best.them), pips(c.played.them))
    ),
    "Attack: ": lambda c, f: (
        c.hit_on(f["point"])
        and (f["in_zone"], f["on_bar"], f["closed"])
        == (sum(c.best.me[1:12]), c.best.them[25], c.best.home)
    ),
    "Tempo: ": lambda c, f: c.best.them[25] > c.played.them[25] and c.replies(f, is_threat),
    "half the roll": lambda c, _: (c.played.them[25], c.best.them[25]) == (0, 1),
    "hits to fight": lambda c, f: c.hit_on(f["point"]) and c.replies(f, gets_free),
    "Hit where it matters": lambda c, f: c.hit_on(f["point"]),
    "Contain the back": lambda c, f: c.replies(f, gets_free),
    "Aim at the next": lambda c, f: (
        c.best.them[25]
        and c.both(f, "rolls", lambda s: s.can(lambda _, them: them[25] > s.them[25]))
    ),
    # Safety
    "the best reply hits with": lambda c, f: c.replies(f, is_hit) and f["rolls"] > f["best_rolls"],
    "Under the gun": lambda c, f: c.replies(f, is_pointed_on),
    "Too many blots": lambda c, f: c.both(f, "blots", lambda s: len(s.blots)),
    "is too exposed": lambda c, f: f["point"] in c.played.blots,
    "invites an attack": lambda c, f: f["point"] in c.played.blots and f["point"] >= 18,
    "not worth the risk": lambda c, _: c.played.them[25] > c.best.them[25],
    "Duplication": lambda c, f: all(
        p in c.best.blots and c.best.reaches(p - f["die"], f["die"], p)
        for p in (f["point"], f["other_point"])
    ),
    "Pay later": lambda c, _: c.best.replying(is_hit) == 0 < c.played.replying(is_hit),
    "Pay now": lambda c, f: (
        f["point"] in c.played.held - c.best.held
        and c.best.replying(is_hit) > c.played.replying(is_hit)
    ),
    "Clear from the rear": lambda c, f: (
        c.played.me[f["point"]] and not any(c.best.me[f["point"] :])
    ),
    "leave a blot next turn": lambda c, f: c.both(f, "rolls", lambda s: s.must(leaves_blot)),
    "a hit is costly": lambda c, f: f["closed"] == len(c.played.closed & set(range(19, 25))),
    "can afford its risk": lambda c, f: (
        f["count"] == home_blots(c.best) and c.best.replying(is_hit) > c.played.replying(is_hit)
    ),
    # Points
    "makes the {point}": lambda c, f: f["point"] in c.best.held - c.played.held - c.before.held,
    "gives up the {point}": lambda c, f: f["point"] in c.best.held & c.before.held - c.played.held,
    "points in a row": Case.row,
    "locked in": Case.locked_in,
    "home points against": lambda c, f: (
        (f["closed"], f["played_closed"]) == (c.best.home, c.played.home)
        and c.both(f, "rolls", lambda s: sum({*throw} <= s.held for throw in THROWS))
    ),
    "too deep": lambda c, f: (
        f["other_point"] in c.played.held - c.best.held and f["other_point"] < c.point
    ),
    "safe landing place": lambda c, _: c.point in c.best.held and any(c.best.me[c.point + 1 :]),
    "for the opponent from": lambda c, f: c.best.reaches(f["other_point"], f["die"], c.point),
    "from the head, where": lambda c, f: (
        (f["die"], f["count"]) == (c.best.head - c.point, c.best.me[c.best.head])
    ),
    "from the opposing head": lambda c, f: (
        f["count"] == c.best.them[c.best.head]
        and c.best.reaches(oracle.theirs(c.rules, c.best.head), f["die"], c.point)
    ),
    "stepping stone": lambda c, f: f["behind"] == sum(c.best.me[c.point + 1 :]),
    "outpost": Case.outpost,
    "one landing place fewer": lambda c, _: c.point in c.best.ahead,
    "opponent's hands": joins_a_wall,
    "point in dispute": lambda c, f: (
        f["other_point"] in c.played.held - c.best.held
        and f["rolls"] == can_take(c.played, c.point)
        and f["best_rolls"] == can_take(c.best, f["other_point"])
    ),
    "Points held in": lambda c, f: (
        c.both(f, "held", lambda s: len(s.held & s.ahead)) and f["best_held"] > f["held"]
    ),
    "does such work too": lambda c, f: f["other_point"] in c.played.held - c.best.held,
    "takes that point": lambda c, f: (
        f["rolls"] == c.played.replying(lambda side, *end: side.is_closed(*end, c.point))
    ),
    # Back checkers and getting round
    "steps up to the": lambda c, f: (
        18 <= f["point"] <= 21
        and c.best.me[f["point"]] == 1 > c.played.me[f["point"]]
        and any(c.best.me[f["point"] + 1 :])
    ),
    "gives up the anchor": lambda c, f: f["point"] in c.best.held & c.before.held - c.played.held,
    "makes an anchor": lambda c, f: f["point"] in c.best.held - c.played.held - c.before.held,
    "make an advanced anchor": lambda c, f: c.both(
        f, "rolls", lambda s: s.can(lambda me, _: max(me[18:22]) >= 2)
    ),
    "checkers split": lambda c, f: c.played.me[f["point"]] == 2 > c.best.me[f["point"]],
    "a checker out of the opposing home": lambda c, _: sum(c.best.me[19:]) < sum(c.before.me[19:]),
    "edge of the opposing prime": lambda c, f: (
        c.best.me[f["point"]] and c.best.open(f["point"]).startswith(str(f["die"]))
    ),
    "Time to run": lambda c, f: race(c, f) and f["pips"] < f["opposing_pips"],
    "Stay for a shot": lambda c, f: (
        race(c, f)
        and f["pips"] > f["opposing_pips"]
        and c.before.me[f["point"]] >= c.best.me[f["point"]] > c.played.me[f["point"]]
    ),
    "frees a back checker": lambda c, _: (
        sum(c.best.me[18:]) < sum(c.played.me[18:])
        and any(c.played.me[p] and c.played.closed & {*range(p - 6, p)} for p in range(18, 26))
    ),
    "gets a checker moving": lambda c, f: (
        c.best.me[f["point"]] < min(c.before.me[f["point"]], c.played.me[f["point"]])
    ),
    "block every number but": lambda c, f: f["numbers"] == c.played.open(f["point"]),
    "Bring the rear": lambda c, f: (
        c.best.me[f["point"]] + 1 == c.before.me[f["point"]] <= c.played.me[f["point"]]
        and f["ahead"] == sum(6 < p < f["point"] for p in c.best.closed)
    ),
    "leave checkers behind": lambda c, f: (
        c.both(f, "left", lambda s: s.me[f["point"]]) and f["left"] > f["best_left"]
    ),
    "they do no work": lambda c, _: c.best.me[c.best.head] < c.played.me[c.best.head],
    "Play off the head": lambda c, f: (
        c.rules.head_limit == 1 and c.both(f, "left", lambda s: s.me[s.head])
    ),
    "numbers playable": lambda c, f: c.both(f, "rolls", cut_short),
    "the others are free": lambda c, _: (
        any(c.best.me[:12]) and c.best.me[24] < c.played.me[24] == 14
    ),
    "Hold up the": lambda c, f: (
        not any(c.before.them[:12]) and c.both(f, "rolls", first_checker_passes)
    ),
    # Pins
    "which draws the game": lambda c, _: c.mother() == 0,
    "a mars at once": lambda c, _: c.mother() == 2,
    "has the opposing mother": lambda c, _: 1 in c.best.pins - c.played.pins and c.mother() is None,
    "emptying the head": lambda c, _: 1 in c.best.pins and c.best.sides[0][24] > 0,
    "Guard the mother": lambda c, f: c.replies(f, pinned_on([24])),
    "Clear the head": lambda c, _: (
        c.best.me[24] < c.played.me[24] and max(c.played.sides[1][2:14]) > 0
    ),
    "still on the head": lambda c, f: c.both(f, "left", lambda s: s.me[24]),
    "pins a checker on": lambda c, f: f["point"] in c.best.pins - c.played.pins - c.before.pins,
    "keeps it pinned": lambda c, f: f["point"] in c.best.pins & c.before.pins - c.played.pins,
    "less far to go": lambda c, f: (
        f["other_point"] in c.played.pins - c.best.pins and f["other_point"] > c.point
    ),
    "A pin in the home": lambda c, _: c.point in c.best.pins and c.point <= 6,
    "is worth little": lambda c, f: (
        f["point"] in c.played.pins - c.best.pins and f["point"] > 25 - f["point"]
    ),
    "pins one there": lambda c, f: c.replies(f, pinned_on(range(19, 25 - c.rules.mother))),
    "the best reply pins with": lambda c, f: c.replies(f, pinned_on(POINTS)),
    "would last longest": lambda c, f: (
        f["point"] in c.played.blots - c.best.blots and f["point"] >= 19
    ),
    "Aim at the lone": lambda c, f: c.both(
        f, "rolls", lambda s: s.can(lambda _, them: pinned(them) - pinned(s.sides[1]))
    ),
    "a pin lasts only": lambda c, f: c.both(
        f, "rolls", lambda s: s.must(lambda _, them: pinned(s.sides[1]) - pinned(them))
    ),
    "let go first": lambda c, f: (
        c.replies(f, lambda side, me, _: side.pinned - pinned(me))
        and opponent_can(c.best, lambda _, me: c.best.pinned <= pinned(me)) < 36
    ),
    "waits on a pin": lambda c, f: c.best.pinned and c.both(f, "rolls", cut_short),
    # Spare checkers
    "Builders: ": Case.builders,
    "keep spare moves": Case.timing,
    "slots the": lambda c, f: (
        c.best.me[f["point"]] == 1 > c.before.me[f["point"]] and f["point"] not in c.best.held
    ),
    "buries a checker": lambda c, f: (
        c.played.me[f["point"]] > max(c.best.me[f["point"]], c.before.me[f["point"]])
        and f["point"] <= 3
    ),
    "leaves a stack": lambda c, f: f["stack"] == c.played.me[f["point"]] > c.best.me[f["point"]],
    # Races and chances
    "Take checkers off": lambda c, f: c.both(f, "off", lambda s: s.me[0]),
    "bears off the first": lambda c, _: c.best.me[0] > 0 == c.played.me[0],
    "Save the backgammon": lambda c, _: any(c.played.me[19:]) and not any(c.best.me[19:]),
    "Pips still needed": lambda c, f: c.both(
        f, "pips", lambda s: sum(max(p - 6, 0) * n for p, n in enumerate(s.me))
    ),
    "not yet home": lambda c, f: c.both(f, "outside", lambda s: sum(s.me[7:])),
    "effective pip count": lambda c, f: (
        abs(float(f["pips"]) - effective_pips(c.played)) < 0.011
        and abs(float(f["best_pips"]) - effective_pips(c.best)) < 0.011
    ),
    "size of the result": lambda c, _: (
        c.decision.best.chances.win < c.decision.played.chances.win + 0.005
    ),
    "wins {better} of games": lambda c, f: c.chances(f, "win"),
    "wins {better} gammons": lambda c, f: c.chances(f, "big"),
    "wins a mars in": lambda c, f: c.chances(f, "big"),
    "cuts the": lambda c, f: c.chances(f, "lost"),
    "replies that make": Case.key_replies,
    "has more checkers on": Case.placing,
    "differ only in what they hit": lambda c, _: c.best.me == c.played.me,
    "Think of the next roll": lambda *_: True,  # this and the next quote no fact
    "Waste no pips": lambda *_: True,
    # The cube
    "This is a take": lambda c, f: c.is_best("Take") and c.wins(f, is_taker=True),
    "This is a pass": lambda c, f: c.is_best("Pass") and c.wins(f, is_taker=True),
    "This is a beaver": lambda c, f: c.is_best("Beaver") and c.wins(f, is_taker=True),
    "Double, take": lambda c, f: c.is_best("Double") and c.advice.double_take <= 1 and c.wins(f),
    "Double, pass": lambda c, f: c.is_best("Double") and c.advice.double_take > 1 and c.wins(f),
    "Too early": lambda c, f: c.is_best("No double") and c.advice.no_double <= 1 and c.wins(f),
    "Too good": lambda c, f: (
        c.advice.no_double > 1 and f["share"] == share(c.advice.chances.win_at_least(2))
    ),
    "risks nothing": lambda c, _: c.worth(-c.moment.cube.value) == 0,
    "can gain nothing": lambda c, _: c.worth(c.moment.cube.value) == 1,
    "Counting only single": lambda c, f: c.needs(f, False),
    "The taker needs": lambda c, f: c.needs(f, True),
    "The taker loses": Case.gammons,
    "The lower figure": lambda c, _: len({*c.take_points(c.moment.cube.value, True)}) == 2,
    "doubling window opens": Case.doubling_point,
    "Market losers": Case.market_losers,
    "Taking is worth": lambda c, f: (
        [f["take"], f["drop"]] == [f"{-c.advice.double_take:+.3f}", "-1.000"]
    ),
    "Not doubling is worth": lambda c, f: (
        {f["no_double"], f["double"]} == {f"{choice.equity:+.3f}" for choice in c.decision.choices}
    ),
}


def words_of(template):
    """The one key of `CHECKS` that a sentence has."""
    found = [words for words in CHECKS if words in template]
    assert len(found) == 1, (template, found)
    return found[0]


def false_sentences(decision):
    """Those of a decision's reasons whose facts do not hold."""
    case, false = Case(decision), []
    for reason in decision.reasons:
        words, fields = words_of(reason.template), reason.params
        if words in (
            "makes the {point}",
            "gives up the {point}",
            "pins a checker on",
            "keeps it pinned",
        ):
            case.point = fields["point"]
        names = {"best": decision.best, "played": decision.played}
        is_named = words == "has more checkers on" or all(
            fields[name] == decision.text(choice)
            for name, choice in names.items()
            if name in fields
        )
        if not (is_named and CHECKS[words](case, fields)):
            false.append(reason)
    return false
