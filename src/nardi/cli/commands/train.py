"""`nardi train`: learn a game by self-play."""

import secrets
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from nardi.cli.options import jobs_options, json_option, rules_options, seed_option
from nardi.cli.output import echo_json, notice, progress
from nardi.errors import NardiError, quoted
from nardi.game.rules.options import Rules

if TYPE_CHECKING:
    from nardi.engine.evaluation.network import Network
    from nardi.parallel import Pool
    from nardi.training.trainer import Progress, Recipe

_FILE = click.Path(dir_okay=False, path_type=Path)


def _widths(_context: click.Context, _option: click.Parameter, text: str | None) -> object:
    if text is None:
        return None
    words = text.replace(",", "-").split("-")
    if not all(word.strip().isdecimal() and len(word) < 9 for word in words):
        raise NardiError(f"--hidden takes widths such as 512-128-64, not {quoted(text)}")
    return tuple(map(int, words))


def _positive(_context: click.Context, option: click.Parameter, value: float | None) -> object:
    if value is not None and not 0 < value < float("inf"):
        raise NardiError(f"--{option.name} must be a number above 0, not {value}")
    return value


@click.command("train")
@rules_options
@click.option("--minutes", default=10.0, callback=_positive, show_default=True, help="How long.")
@click.option("--games", type=click.IntRange(1), metavar="N", help="Or at least N games.")
@click.option("--out", type=_FILE, help="The weights file.  [default: where Nardi will find it]")
@click.option("--from", "start", type=_FILE, help="Start from these weights.")
@click.option("--new", is_flag=True, help="Start from random weights.")
@click.option(
    "--hidden",
    callback=_widths,
    metavar="WIDTHS",
    help="Start from random weights with these layers; with --from, widen that network.",
)
@click.option("--rate", type=float, callback=_positive, help="The learning rate at the start.")
@click.option(
    "--rivals/--no-rivals",
    default=None,
    help="Also learn how the best plays of each roll differ.  "
    "[default: as when the starting network was last trained]",
)
@click.option(
    "--match-games",
    type=click.IntRange(4, 10**7),
    default=2000,
    show_default=True,
    metavar="N",
    help="The length of the match that the new network must win.",
)
@seed_option
@jobs_options
@json_option
def command(
    rules: Rules,
    minutes: float,
    games: int | None,
    out: Path | None,
    start: Path | None,
    new: bool,
    hidden: tuple[int, ...] | None,
    rate: float | None,
    rivals: bool | None,
    match_games: int,
    seed: int | None,
    jobs: int | None,
    scheduler: str | None,
    as_json: bool,
) -> None:
    """Learn a game by self-play.

    Training goes on from the last checkpoint, or else from the nearest network. The result
    replaces the network in use only if it wins a match against it.
    """
    if start and new:
        raise NardiError("--from cannot be combined with --new")
    from nardi.engine.evaluation.registry import own_network_path
    from nardi.parallel import open_executor
    from nardi.paths import writable_data_dir
    from nardi.training import run, trainer

    rules.expect_one_game()
    if not out:
        writable_data_dir()
    target = out or own_network_path(rules)
    seed = secrets.randbits(32) if seed is None else seed
    if new or (hidden and not start):
        network = trainer.new_network(rules, hidden or trainer.HIDDEN, seed)
    else:
        network = run.starting_network(rules, target, start)
        network = trainer.widened(network, hidden or network.hidden, seed)
    usual = trainer.usual_recipe(network, rivals)
    recipe = replace(usual, games=games, minutes=minutes, rate=rate or usual.rate, seed=seed)
    checkpoint = run.checkpoint_path(target)
    starting_flags = {"--from": start, "--new": new, "--hidden": hidden}
    restarts = " and ".join(flag for flag, value in starting_flags.items() if value)
    again = f"Run again without {restarts}" if restarts else "Run again"
    recipe = recipe if rate else run.resumed(recipe, network)
    with open_executor(jobs, scheduler) as pool:
        if restarts and (previous := run.set_checkpoint_aside(target, start)):
            notice(f"With {restarts} training starts over. The last checkpoint is now {previous}")
        origin = f"{network.games:,} games" if network.games else "random weights"
        method = ", with rivals" if recipe.rivals else ""
        notice(f"Training {rules.id} from {origin}{method}. The checkpoint is {checkpoint}")
        try:
            network = _train(network, recipe, target, pool)
            with progress("Playing the match", match_games) as advance:
                match = run.challenge(rules, target, match_games, seed, pool, advance)
        except KeyboardInterrupt:
            notice(f"{again} to go on from the checkpoint.")
            raise
    opponent = out if out and out.exists() else "the network in use"
    better = match.ppg > match.ci95
    saved = better or (out is not None and not out.exists())
    if saved:
        network.save(target)
    if as_json:
        files = {"weights": str(target) if saved else None, "checkpoint": str(checkpoint)}
        echo_json({"games": network.games, "match": match.to_dict(), "better": better, **files})
        return
    click.echo(
        f"After {network.games:,} games it scores {match.ppg:+.3f} ± {match.ci95:.3f} "
        f"points a game against {opponent}."
    )
    click.echo(f"Saved in {target}" if saved else f"That one stays. {again} to train further.")


def _train(network: "Network", recipe: "Recipe", target: Path, pool: "Pool") -> "Network":
    from nardi.training.run import run_training

    shown = 0.0
    with progress("Training", 1) as advance:

        def report(step: "Progress") -> None:
            nonlocal shown
            text = f"{step.network.games:,} games, error {step.error:.4f}"
            advance(step.done - shown, text)
            if int(step.done * 10) > int(shown * 10):
                notice(f"{step.done:4.0%}  {text}")
            shown = step.done

        return run_training(network, recipe, target, pool, report)
