"""One run of `nardi train`: where it starts, its checkpoints, and the match that judges it."""

import dataclasses
import time
from collections.abc import Callable
from pathlib import Path

from nardi.arena.duel import DuelResult, duel
from nardi.engine.evaluation.network import Network
from nardi.engine.evaluation.registry import distance, network_path
from nardi.errors import NardiError
from nardi.game.rules.options import Rules
from nardi.parallel import Pool
from nardi.training.trainer import Progress, Recipe, adapted, train

SECONDS_BETWEEN_CHECKPOINTS = 30


def checkpoint_path(out: Path) -> Path:
    return out.with_name(f"{out.stem}.checkpoint.npz")


def set_checkpoint_aside(out: Path, start: Path | None) -> Path | None:
    """Rename the checkpoint that a run from other weights would overwrite, if there is one."""
    checkpoint = checkpoint_path(out)
    if not checkpoint.exists() or (start and start.samefile(checkpoint)):
        return None
    return checkpoint.replace(out.with_name(f"{out.stem}.previous.npz"))


def incumbent_path(rules: Rules, out: Path) -> Path:
    """The weights that a new network has to beat."""
    return out if out.exists() else network_path(rules)


def starting_network(rules: Rules, out: Path, start: Path | None) -> Network:
    """The given weights, or else the checkpoint, or else the incumbent."""
    checkpoint = checkpoint_path(out)
    if start or not checkpoint.exists():
        return adapted(Network.load(start or incumbent_path(rules, out)), rules)
    network = Network.load(checkpoint)
    if distance(rules, network.rules):
        raise NardiError(f"{checkpoint} was trained for other rules: choose another --out")
    return adapted(network, rules)


def resumed(recipe: Recipe, network: Network) -> Recipe:
    """A run that was cut short goes on from the learning rate that it had reached."""
    last = network.recipe[-1] if network.recipe else None
    if not last or last["done"] >= 1:
        return recipe
    reached = last["rate"] + last["done"] * (last["final_rate"] - last["rate"])
    return dataclasses.replace(recipe, rate=reached)


def run_training(
    network: Network, recipe: Recipe, out: Path, pool: Pool, report: Callable[[Progress], None]
) -> Network:
    """Train, and leave the latest network in the checkpoint however the run ends."""
    checkpoint, saved = checkpoint_path(out), time.monotonic()
    network.save(checkpoint)
    try:
        for progress in train(network, recipe, pool):
            network = progress.network
            report(progress)
            if time.monotonic() - saved > SECONDS_BETWEEN_CHECKPOINTS:
                network.save(checkpoint)
                saved = time.monotonic()
    finally:
        network.save(checkpoint)
    return network


def challenge(
    rules: Rules, out: Path, games: int, seed: int, pool: Pool, advance: Callable[[int], None]
) -> DuelResult:
    """The checkpoint's result against the incumbent, with paired dice and the luck taken out."""
    checkpoint = checkpoint_path(out)
    return duel(
        rules,
        checkpoint,
        incumbent_path(rules, out),
        games,
        seed=seed,
        pool=pool,
        luck=checkpoint,
        progress=advance,
    )
