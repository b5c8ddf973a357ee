"""The mean of a network and a tuned copy: `python -m tools.average_networks BASE TUNED OUT`.

Tuning on rare positions costs a little in ordinary ones. The mean of the weights before and after
keeps the old strength and much of the new.
"""

import dataclasses
from pathlib import Path

import click

from nardi.engine.evaluation.network import Network

EXISTING = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command(help=__doc__)
@click.argument("base", type=EXISTING)
@click.argument("tuned", type=EXISTING)
@click.argument("out", type=click.Path(dir_okay=False, path_type=Path))
def main(base: Path, tuned: Path, out: Path) -> None:
    before, after = Network.load(base), Network.load(tuned)
    shapes = [[layer.shape for layer in each.layers] for each in (before, after)]
    if shapes[0] != shapes[1] or after.recipe[: len(before.recipe)] != before.recipe:
        raise click.ClickException(f"{tuned} was not tuned from {base} with the same layers")
    layers = tuple((old + new) / 2 for old, new in zip(before.layers, after.layers, strict=True))
    dataclasses.replace(after, layers=layers).save(out)


if __name__ == "__main__":
    main()
