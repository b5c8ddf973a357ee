"""`nardi serve`."""

import contextlib
from functools import partial

import click

from nardi.cli.output import notice
from nardi.storage import DATABASE_VARIABLE


@click.command("serve")
@click.option(
    "--host",
    default="127.0.0.1",
    show_default=True,
    help="The address to listen on; 0.0.0.0 lets other machines in.",
)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8000,
    show_default=True,
    help="0 takes any free port.",
)
@click.option(
    "--database",
    metavar="URL",
    envvar=DATABASE_VARIABLE,
    show_envvar=True,
    help="postgresql://..., sqlite:///... or a path.  [default: in your data folder]",
)
@click.option(
    "--public-url",
    metavar="URL",
    help="The address that others use. It sets the allowed Host and Origin, and invitations.",
)
@click.option(
    "--jobs",
    type=click.IntRange(1, 64),
    metavar="N",
    default=1,
    show_default=True,
    help="How many analyses, and how many hints, are worked on at once.",
)
def command(host: str, port: int, database: str | None, public_url: str | None, jobs: int) -> None:
    """Serve the board in the browser, and the HTTP API, until Ctrl-C."""
    from nardi.web.config import Config
    from nardi.web.serving import listen, serve

    config = Config(database=database, host=host, public_url=public_url, jobs=jobs)
    with listen(host, port) as listener, contextlib.suppress(KeyboardInterrupt):
        serve(config, listener, partial(_announce, host, listener.getsockname()[1], public_url))


def _announce(host: str, port: int, public_url: str | None, database: str) -> None:
    own = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    name = f"[{own}]" if ":" in own else own
    click.echo(f"Nardi is serving at http://{name}:{port}/")
    click.echo(f"Games are kept in {database}. Ctrl-C stops.")
    if public_url:
        click.echo(f"Others reach it at {public_url}")
    elif own != host:
        notice("To invite others, open it by this machine's network address, or set --public-url.")
