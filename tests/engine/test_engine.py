from concurrent.futures import ThreadPoolExecutor

import pytest

from nardi import (
    Accept,
    Cube,
    Decision,
    Decline,
    Engine,
    Game,
    IllegalActionError,
    IllegalPlayError,
    Match,
    Moment,
    NardiError,
    Position,
    Resign,
    Roll,
    load_rules,
    variant_ids,
)

THROWS = [(first, second) for first in range(1, 7) for second in range(1, 7)]
MIDDLE_GAME = "24 21 13:4 8:3 6:4 5:2 / 24:2 13:4 11 8:3 6:5"


@pytest.mark.parametrize("variant", variant_ids())
@pytest.mark.parametrize("level", ["beginner", "expert"])
def test_the_engine_plays_a_match_of_every_game_to_its_end(variant, level):
    match, engine = Match(variant, 2, seed=1), Engine(variant, level, seed=1)
    while not match.is_over:
        match.apply(engine.choose(match))
    assert max(match.score) >= 2


def test_every_moment_of_a_match_has_an_evaluation():
    match, engine = Match("backgammon", 3, seed=2), Engine(level="expert")
    while not match.is_over:
        found = engine.evaluate(match)
        assert sum(found.chances.by_result) == pytest.approx(1, abs=1e-4)
        assert 0 <= found.match_chance <= 1
        match.apply(engine.choose(match))
    won = match.moment.player == match.winner
    assert engine.evaluate(match).match_chance == pytest.approx(int(won))
    assert engine.evaluate(Moment.start("backgammon", 3)).match_chance == pytest.approx(0.5)


def test_each_level_loses_less_than_the_one_below():
    game, expert, moments = Game(seed=3), Engine(level="expert", cubeless=True), []
    while len(moments) < 200:
        game = Game(seed=len(moments)) if game.is_over else game
        moments += [game.moment] * (len(game.moment.legal_plays) > 1)
        game.apply(expert.choose(game))
    equities = [{entry.play: entry.equity for entry in expert.rank(moment)} for moment in moments]

    def loss(level):
        engine = Engine(level=level, seed=1, cubeless=True)
        pairs = zip(moments, equities, strict=True)
        return sum(max(known.values()) - known[engine.choose(m)] for m, known in pairs) / 200

    at_random = sum(max(e.values()) - sum(e.values()) / len(e) for e in equities) / 200
    assert (
        at_random / 2 > loss("beginner") > loss("casual") > loss("advanced") > 1e-6 > loss("expert")
    )


def test_a_seed_fixes_a_weak_levels_mistakes():
    moment = Moment.from_position("backgammon", MIDDLE_GAME, "2-2")
    first, again, other = (Engine(level="beginner", seed=seed).rank(moment) for seed in (1, 1, 2))
    assert first == again != other


def test_a_beginner_still_takes_the_win():
    moment = Moment.from_position("backgammon", "4 1 / 1", "4-1")
    for seed in range(20):
        assert moment.after(Engine(level="beginner", seed=seed).choose(moment)).is_over


@pytest.mark.parametrize(
    "moment",
    [
        Moment.from_position("backgammon", MIDDLE_GAME, match_length=7, score=(1, 4)),
        Moment.from_position("matador", "24:13 18 15 / 24:13 20 16", colour=1),
        *(
            Moment.from_position("gul-bara", "24:13 18 15 / 24:13 20 16", rolls=(made, made))
            for made in (1, 2, 3)
        ),
    ],
)
def test_luck_averages_zero(moment):
    engine = Engine(moment.rules)
    lucks = [engine.luck(moment.after(Roll(dice)), moment) for dice in THROWS]
    assert sum(lucks) == pytest.approx(0, abs=1e-4)
    assert max(lucks) > 0


def test_the_luck_of_an_opening_roll_leaves_out_the_doubles():
    start, engine = Moment.start(), Engine()
    lucks = [engine.luck(start.after(Roll(dice))) for dice in THROWS if dice[0] != dice[1]]
    assert sum(lucks) == pytest.approx(0, abs=1e-4)


def test_a_winning_double_is_as_lucky_as_it_was_unlikely():
    rolled = Moment.from_position("backgammon", "1:4 / 1", "3-3", colour=1)
    assert Engine().luck(rolled) == pytest.approx(2 * 5 / 6)


@pytest.mark.parametrize("resigner_is_mover", [True, False])
def test_a_resignation_is_accepted_only_if_it_gives_enough(resigner_is_mover):
    text, resigner = ("18:15 / 1", 0) if resigner_is_mover else ("1 / 18:15", 1)
    moment = Moment.from_position("backgammon", text, cube=Cube(2, resigner))
    assert Engine().choose(moment.after(Resign(resigner, 1))) == Decline()
    assert Engine().choose(moment.after(Resign(resigner, 2))) == Accept()
    last_game = moment.replace(match_length=5, score=(3, 3))
    assert Engine().choose(last_game.after(Resign(resigner, 1))) == Accept()


def test_the_engine_resigns_only_a_loss_of_certain_size():
    def offer(text):
        return Engine().resignation(Moment.from_position("backgammon", text))

    assert offer("6:5 / 1") == Resign(0, 1)
    assert offer("6:4 / 1") is None
    assert offer("6:15 / 1") is None
    assert offer("1 / 6:5") is None


def test_threads_may_share_an_engine():
    engine, start = Engine(plies=1), Moment.from_position("backgammon", MIDDLE_GAME)
    moments = [start.after(Roll(dice)) for dice in THROWS]
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(engine.rank, moments)) == list(map(engine.rank, moments))


def test_dice_that_cannot_be_played_rank_nothing_and_are_given_up():
    moment = Moment.from_position("backgammon", "bar 6:14 / 6:2 5:2 4:11", "6-5")
    assert Engine().rank(moment) == []
    assert moment.after(Engine().choose(moment)).due.kind is Decision.ROLL


def test_bad_requests_name_their_cause():
    rules = load_rules("backgammon")
    rolled = Moment.from_position(rules, Position.start(rules), "3-1")
    with pytest.raises(NardiError, match="did you mean master"):
        Engine(level="mastr")
    with pytest.raises(NardiError, match="from 0 to 4"):
        Engine(plies=5)
    with pytest.raises(NardiError, match="this engine plays long"):
        Engine("long").choose(rolled)
    with pytest.raises(IllegalActionError, match="Play 3-1"):
        Engine().cube(rolled)
    with pytest.raises(IllegalPlayError):
        Engine().rank(rolled, ["24/18"])
