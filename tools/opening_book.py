"""Roll out the opening books again: `python -m tools.opening_book`. Do so after training."""

import time
import zlib
from collections.abc import Iterable
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

import click

from nardi.analysis.lookahead import WAYS
from nardi.analysis.study.book import BOOKS, first_moment, with_ties, write_book
from nardi.atomic import atomic_write
from nardi.engine.engine import Engine
from nardi.engine.rollout import RolledPlay, Rollout, rollout_plays
from nardi.game.dice import Throw
from nardi.game.state.actions import Roll
from nardi.game.state.moment import Moment
from nardi.parallel import Pool, open_executor

GAMES_WITH_BOOKS = ("backgammon", "long")


@dataclass(frozen=True)
class Method:
    """The file records these settings."""

    first_games: int = 1296
    reply_games: int = 360
    stop_early: bool = True  # a play that is clearly behind gets no more games
    truncate: int = 7
    plies: int = 0  # inside the games
    candidate_plies: int = 2  # of the search that chooses the plays
    candidate_margin: float = 0.03  # how far behind a third or later play may be
    candidates: int = 4
    lines: int = 2  # how many tied first plays of a roll get their replies
    seed: int = 1


def make_book(variant: str, method: Method, pool: Pool, rolls: Iterable[Throw] = WAYS) -> str:
    """The text of a book. The same network and method give the same text."""
    engine = Engine(variant, plies=method.candidate_plies)

    def entries(moment: Moment, games: int, dice: Iterable[Throw]) -> dict[Throw, list[RolledPlay]]:
        def priced(throw: Throw) -> list[RolledPlay]:
            return _roll_out(engine, moment.after(Roll(throw)), method, games)

        return dict(zip(dice, pool.map(priced, dice), strict=True))

    start, rolls = first_moment(engine.rules), sorted(rolls)
    is_rethrown = engine.rules.opening_roll == "reroll"
    first_rolls = [dice for dice in rolls if is_rethrown or dice[0] != dice[1]]
    positions = {start.position: entries(start, method.first_games, first_rolls)}
    for dice, plays in positions[start.position].items():
        best, *others = with_ties(plays)
        for each in [best, *(other for other in others if other.tied)][: method.lines]:
            after = start.after(Roll(dice)).after(each.play)
            if after.position not in positions:
                positions[after.position] = entries(after, method.reply_games, rolls)
    return write_book(engine.rules, engine.version, asdict(method), positions)


def _roll_out(engine: Engine, moment: Moment, method: Method, games: int) -> list[RolledPlay]:
    """The two best plays and any that are close. Each position has dice of its own."""
    ranked = engine.rank(moment)[: method.candidates]
    close = sum(ranked[0].equity - each.equity < method.candidate_margin for each in ranked)
    seed = zlib.crc32(f"{method.seed} {moment.position} {moment.dice}".encode())
    settings = Rollout(
        games, method.plies, method.truncate, stop_early=method.stop_early, seed=seed
    )
    return rollout_plays(engine, moment, [each.play for each in ranked[: max(close, 2)]], settings)


@click.command()
@click.argument("variants", nargs=-1)
@click.option("--first-games", type=int, help="The most games for each play of a first roll.")
@click.option("--reply-games", type=int, help="The most games for each play of a reply.")
@click.option("--truncate", type=int, help="Evaluate each game after this many rolls.")
@click.option("--plies", type=int, help="The look-ahead inside the games.")
@click.option("--lines", type=int, help="How many tied first plays of a roll get their replies.")
@click.option("--jobs", type=int, help="How many cores to use.  [default: all]")
@click.option("--folder", type=click.Path(file_okay=False, path_type=Path), default=BOOKS)
def main(variants: tuple[str, ...], jobs: int | None, folder: Path, **settings: Any) -> None:
    """Write the opening book of each of VARIANTS; by default, of backgammon and long nardi."""
    method = replace(Method(), **{k: value for k, value in settings.items() if value is not None})
    folder.mkdir(exist_ok=True)
    with open_executor(jobs) as pool:
        for variant in variants or GAMES_WITH_BOOKS:
            began, path = time.process_time(), folder / f"{variant}.json"
            with atomic_write(path) as file:
                file.write(make_book(variant, method, pool).encode())
            click.echo(f"{path}: {time.process_time() - began:.0f} s of processor time")


if __name__ == "__main__":
    main()
