"""Judging many moments in one call gives what one call for each gives."""

import numpy as np
import pytest

from nardi import Decision, Engine, Forfeit, GameBatch, Match, Moment, NardiError, PositionError


def moments_of(variant, length=3):
    match, engine = Match(variant, length, seed=4), Engine(variant, "beginner", seed=1)
    while not match.is_over and len(match.actions) < 150:
        match.apply(engine.choose(match))
    return [moment for moment, _ in match.history()]


@pytest.mark.parametrize(("level", "step"), [("expert", 1), ("master", 9), ("casual", 5)])
@pytest.mark.parametrize("variant", ["backgammon", "matador"])
def test_a_list_gets_the_answers_of_its_moments(variant, level, step):
    engine, moments = Engine(variant, level, seed=1), moments_of(variant)[::step]
    chosen = engine.choose_many(moments)
    assert [action.to_dict() for action in chosen] == [engine.choose(m).to_dict() for m in moments]
    found, singly = engine.evaluate_many(moments), [engine.evaluate(m) for m in moments]
    assert found.equities == pytest.approx([one.equity for one in singly], abs=1e-5)
    wanted = np.array([one.chances.by_result for one in singly])
    assert found.chances == pytest.approx(wanted, abs=1e-5)


def test_nothing_to_judge_gives_nothing():
    assert Engine().choose_many([]) == []
    assert len(Engine().evaluate_many([])) == 0


@pytest.mark.parametrize("variant", ["backgammon", "long", "matador", "crazy-gulbar"])
def test_the_engine_plays_a_batch_step_by_step_and_beats_random_play(variant):
    batch, engine = GameBatch(variant, 24, seed=1, restart=False), Engine(variant, "expert")
    total = np.zeros(len(batch))
    while batch.legal_counts.any():
        actions = np.where(batch.colours == 0, engine.choose_many(batch), batch.legal_actions[:, 0])
        total += batch.step(actions)[0]
    assert total.mean() > 0.3
    assert np.isnan(engine.evaluate_many(batch).equities).all()


def test_a_batch_starts_from_given_moments_and_its_steps_make_the_engines_play():
    moments = [m for m in moments_of("long") if m.due.kind is Decision.PLAY and m.legal_plays][:40]
    engine = Engine("long", "expert", cubeless=True)
    for moment in moments:
        batch, steps = GameBatch("long", 1, starts=[moment], restart=False), []
        assert engine.evaluate_many(batch).equities[0] == pytest.approx(
            engine.evaluate(moment).equity, abs=1e-5
        )
        while moment.next_steps(steps):
            (action,) = engine.choose_many(batch)
            source, die = action // 6 + 1, action % 6 + 1
            steps.append((source, max(source - die, 0), die))
            batch.step([action])
        assert moment.play_from(steps) == engine.choose(moment)


def test_starts_are_used_in_turn_and_again_after_each_game():
    batch = GameBatch("backgammon", 3, seed=1, starts=["1 / 6:5", "2 / 5:5"])
    for _ in range(2):
        assert [str(batch.position(n)) for n in range(3)] == ["1 / 6:5", "2 / 5:5", "1 / 6:5"]
        assert (batch.finish_at_random() == 1).all()


@pytest.mark.parametrize(
    ("starts", "cause"),
    [
        ([], "empty"),
        ([Moment.start().after(Forfeit(0))], "already over"),
        ([Moment.start("long")], "other rules"),
        (["1 / 6:5", "1 / x"], "start 1: "),
    ],
)
def test_starts_that_cannot_be_played_are_refused(starts, cause):
    with pytest.raises(PositionError, match=cause):
        GameBatch("backgammon", 1, starts=starts)


def test_a_batch_is_not_judged_by_a_level_that_needs_moments():
    with pytest.raises(NardiError, match="expert or master"):
        Engine(level="beginner").choose_many(GameBatch("backgammon", 1))


def test_a_finished_game_in_a_list_is_named():
    match = Match("backgammon", 1, seed=4)
    match.apply(Forfeit(0))
    with pytest.raises(NardiError, match="moment 1 is a game that is already over"):
        Engine().choose_many([Moment.start("backgammon"), match])
