"""Decisions to judge the engine on: the shared cases, and draws from its own play."""

import json
import random
from collections.abc import Callable, Iterator, Sequence
from itertools import count
from typing import Any

from benchmarks.common import SHARED, remembered
from nardi import Engine, Game, Moment, Rules

DRAWS_A_GAME = 2


def read_cases(name: str) -> list[dict[str, Any]]:
    lines = (SHARED / "cases" / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()
    return [json.loads(line) for line in lines]


def unforced_plays(rules: Rules, size: int, seed: int, contact_only: bool = False) -> list[Moment]:
    """Unforced plays, drawn at random from `expert`'s cubeless games against itself."""
    engine, rng = Engine(rules, "expert", cubeless=True), random.Random(seed)
    drawn: list[Moment] = []
    for number in count():
        game, seen = Game(rules, seed=seed * 1_000_000 + number), []
        while not game.is_over:
            moment = game.moment
            in_scope = not contact_only or moment.position.has_contact(rules)
            if in_scope and len(moment.legal_plays) > 1:
                seen.append(moment)
            game.apply(engine.choose(game))
        drawn += rng.sample(seen, min(DRAWS_A_GAME, len(seen)))
        if len(drawn) >= size:
            break
    return drawn[:size]


def in_resumable_parts(
    key: object, items: Sequence[Any], size: int, work: Callable[[Sequence[Any]], list[Any]]
) -> Iterator[Any]:
    """What `work` gives for each part of `items`, kept so that a stopped run resumes."""
    for start in range(0, len(items), size):
        part = items[start : start + size]
        yield from remembered((key, part), lambda part=part: work(part))  # type: ignore[misc]
