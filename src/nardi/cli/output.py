"""Results go to standard output; notices and progress go to standard error."""

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import click


def echo_json(value: object) -> None:
    """One line of JSON."""
    click.echo(json.dumps(value))


def notice(text: object) -> None:
    click.echo(str(text), err=True)


@contextmanager
def progress(description: str, total: float | None = None) -> Iterator[Callable[..., None]]:
    """A bar that shows only on a terminal. Yields `advance(amount=1, description=None)`."""
    if not sys.stderr.isatty():
        yield lambda amount=1, description=None: None
        return
    from rich.console import Console
    from rich.progress import (
        BarColumn,
        Progress,
        TaskProgressColumn,
        TextColumn,
        TimeRemainingColumn,
    )

    text = TextColumn("{task.description}", markup=False)
    columns = text, BarColumn(), TaskProgressColumn(), TimeRemainingColumn()
    console = Console(stderr=True)
    with Progress(
        *columns, console=console, transient=True, redirect_stdout=sys.stdout.isatty()
    ) as bar:
        task = bar.add_task(description, total=total)
        yield lambda amount=1, description=None: bar.update(
            task, advance=amount, description=description
        )
