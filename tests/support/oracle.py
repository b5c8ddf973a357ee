"""The rules once more, plain and slow, as a judge of the kernels. It shares no code with them.

A side is 26 counts in its own numbering: 0 is off and 25 the bar. A pinned checker is written
as PINNED in place of a count. Of `rules`, only the options are read.
"""

from dataclasses import dataclass, field

OFF, BAR = 0, 25
PINNED = -1
POINTS = range(1, 25)
ROLLS = [(high, low) for high in range(1, 7) for low in range(1, high + 1)]


def sides_of(position):
    """A `Position` as the two sides that this module works on."""
    return tuple(
        tuple(PINNED if point in pinned else count for point, count in enumerate(side))
        for side, pinned in zip((position.mover, position.opponent), position.pinned, strict=True)
    )


def theirs(rules, point):
    """The opponent's number for one of my points."""
    if rules.direction == "opposite":
        return 25 - point
    return point + 12 if point <= 12 else point - 12


def head(rules):
    return max(point for point in POINTS if rules.start[point])


def all_home(side):
    return not any(side[7:])


def all_off(side):
    return not any(side[1:])


def dice_of(roll):
    return (roll[0],) * 4 if roll[0] == roll[1] else (max(roll), min(roll))


def can_land(rules, opponent, point):
    return opponent[theirs(rules, point)] < (2 if rules.hitting or rules.pinning else 1)


def is_free_to_move(rules, mover, source):
    """Fevga's first checker: the others wait until one is past the opponent's start."""
    has_passed = any(mover[: theirs(rules, head(rules))])
    return not rules.first_checker or has_passed or not any(mover[:source])


def step(rules, mover, opponent, source, die):
    """Both sides after one checker has moved, or None. The head and block rules come later."""
    target = source - die
    if mover[BAR] and source != BAR:
        return None
    if mover[source] == PINNED or not is_free_to_move(rules, mover, source):
        return None
    if target > 0 and mover[target] == PINNED:
        return None
    if target <= 0 and PINNED in mover:
        return None
    if rules.frozen_home and source <= 6 and target != 0:
        return None
    if target > 0 and not can_land(rules, opponent, target):
        return None
    if target <= 0 and not all_home(mover):
        return None
    if target < 0 and any(mover[source + 1 :]):
        return None
    mover = list(mover)
    mover[source] -= 1
    mover[max(target, OFF)] += 1
    if rules.pinning:
        opponent = list(opponent)
        if not mover[source] and opponent[theirs(rules, source)] == PINNED:
            opponent[theirs(rules, source)] = 1
        if target > 0 and opponent[theirs(rules, target)] == 1:
            opponent[theirs(rules, target)] = PINNED
    elif target > 0 and opponent[theirs(rules, target)]:
        opponent = list(opponent)
        opponent[theirs(rules, target)] = 0
        opponent[BAR] += 1
    return tuple(mover), tuple(opponent)


def has_forbidden_block(rules, mover, opponent):
    """Walk the opponent's way backwards from its end, up to its leading checker."""
    if opponent[OFF]:
        return False
    in_a_row = 0
    for their_point in POINTS:
        if opponent[their_point]:
            return False
        in_a_row = in_a_row + 1 if mover[theirs(rules, their_point)] else 0
        if in_a_row == 6:
            return True
    return False


def shuts_in(rules, mover, opponent):
    """All of the opponent's checkers are on one point, and the next six on their way are mine."""
    points = [point for point in POINTS if opponent[point]]
    if len(points) != 1:
        return False
    in_front = [points[0] - die for die in range(1, 7)]
    return all(point > 0 and mover[theirs(rules, point)] for point in in_front)


def first_stop(rules, opponent, dice):
    """Where a checker from the head is stopped when it plays the dice in this order, or None."""
    point = head(rules)
    for die in dice:
        point -= die
        if point <= 0 or not can_land(rules, opponent, point):
            return point
    return None


def may_leave_head(rules, mover, opponent, dice):
    if rules.head_limit == 0:
        return len(dice)
    stops = [first_stop(rules, opponent, order) for order in (dice, dice[::-1])]
    released = mover[head(rules)] == sum(mover) and None not in stops
    if rules.first_turn != "blocked":
        released = released and set(dice) in ({6}, {4}, {3})
    if rules.first_turn == "strict":
        released = released and stops[0] == theirs(rules, head(rules))
    return max(rules.head_limit, 2) if released else rules.head_limit


def one_die_further(rules, positions, must_stay):
    further, the_head = set(), head(rules)
    for mover, opponent, dice in positions:
        for die in set(dice):
            left = list(dice)
            left.remove(die)
            for source in range(1, BAR + 1):
                if not mover[source] or (source == the_head and mover[source] <= must_stay):
                    continue
                after = step(rules, mover, opponent, source, die)
                if after and not (
                    rules.block_check == "step" and has_forbidden_block(rules, *after)
                ):
                    further.add((*after, tuple(left)))
    return further


def legal_results(rules, mover, opponent, dice):
    """{(mover, opponent) after a legal play: the dice that it leaves unplayed}."""
    must_stay = mover[head(rules)] - may_leave_head(rules, mover, opponent, dice)
    positions, longest = {(mover, opponent, dice)}, []
    while positions := one_die_further(rules, positions, must_stay):
        allowed = [
            (mine, other, left)
            for mine, other, left in positions
            if not (rules.block_check == "turn" and has_forbidden_block(rules, mine, other))
            if not (rules.open_quarter and all(mine[19:25]))
        ]
        longest = allowed or longest
    if rules.higher_die and len(set(dice)) == 2:
        longest = [result for result in longest if max(dice) not in result[2]] or longest
    if rules.unblock:
        longest = [result for result in longest if not shuts_in(rules, *result[:2])] or longest
    return {(mine, other): left for mine, other, left in longest}


def points_lost(rules, loser):
    if rules.scoring == "margin":
        return sum(map(abs, loser[1:]))
    if rules.scoring == "flat" or loser[OFF]:
        return 1
    if rules.scoring == "backgammon" and any(loser[19:]):
        return 3
    if rules.scoring == "amateur" and any(loser[19:25]):
        return 3
    return 4 if rules.scoring == "amateur" and all_home(loser) else 2


def mother_points(rules, one, other):
    """What the first side wins by the mother rule, or None if the game goes on."""
    mine, their = one[head(rules)], other[head(rules)]
    results = {(PINNED, PINNED): 0, (0, PINNED): 2, (PINNED, 0): -2}
    return results.get((mine, their)) if rules.mother else None


@dataclass
class Referee:
    """Follows a game without its cube. Sides are by colour: White is 0, and moves first."""

    rules: object
    sides: list
    mover: int = 0
    due: str = "roll"
    to_play: list = field(default_factory=list)  # sets of dice; a ladder has several
    source: str = "plain"  # or double, ladder, matador
    handed: bool = False
    rolls: list = field(default_factory=lambda: [0, 0])

    def results(self):
        return legal_results(self.rules, *self.seen_by(self.mover), self.to_play[0])

    def seen_by(self, colour):
        return self.sides[colour], self.sides[1 - colour]

    def roll(self, roll):
        """A throw, or the matador's named double."""
        self.rolls[self.mover] += self.due == "roll"
        self.due, self.to_play, self.source = "play", [dice_of(roll)], "plain"
        if roll[0] == roll[1]:
            self.source = "double"
            if 0 < self.rules.ladder_from_roll <= self.rolls[self.mover] and self.may_climb():
                self.source = "ladder"
                self.to_play = [(die,) * 4 for die in range(roll[0], 7)]
        elif self.rules.matador and set(roll) == {4, 3}:
            self.source = "matador"

    def may_climb(self):
        return self.rules.ladder_at_home or not all_home(self.sides[self.mover])

    def play(self, mover, opponent, left):
        self.sides[self.mover], self.sides[1 - self.mover] = mover, opponent
        above = self.to_play[1:]
        if self.source == "ladder" and not self.may_climb():
            self.source, above = "double", []
        if all_off(mover) and self.mover == 0 and self.rules.last_roll:
            self.await_roll(1)
        elif (
            all_off(mover)
            or all_off(opponent)
            or mother_points(self.rules, mover, opponent) is not None
        ):
            self.due = "none"
        elif left:
            self.leave([left, *above])
        elif above:
            self.to_play = above
        elif self.handed:
            self.await_roll(self.mover)
        elif self.source == "matador":
            self.due = "name_double"
        elif self.source != "plain" and self.rules.extra_roll:
            self.await_roll(self.mover)
        else:
            self.await_roll(1 - self.mover)

    def leave(self, dice):
        handed_over = {
            "none": (),
            "ladders": ("ladder",),
            "doubles": ("ladder", "double"),
            "all": ("ladder", "double", "plain", "matador"),
        }
        if self.handed:
            self.await_roll(self.mover)
        elif self.source in handed_over[self.rules.handover]:
            self.mover, self.to_play, self.handed = 1 - self.mover, dice, True
        else:
            self.await_roll(1 - self.mover)

    def await_roll(self, colour):
        self.mover, self.to_play, self.handed = colour, [], False
        somebody_can_move = any(
            legal_results(self.rules, *self.seen_by(side), dice_of(roll))
            for roll in sorted(ROLLS, key=lambda roll: roll[0] == roll[1])
            for side in (0, 1)
        )
        self.due = "roll" if somebody_can_move else "none"

    def white_points(self):
        white, black = self.sides
        if (points := mother_points(self.rules, white, black)) is not None:
            return points
        if all_off(white) == all_off(black):
            return 0
        points = (
            points_lost(self.rules, black) if all_off(white) else -points_lost(self.rules, white)
        )
        return -points if self.rules.giveaway else points
