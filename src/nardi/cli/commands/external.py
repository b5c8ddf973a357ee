"""`nardi external`: play as GNU Backgammon's external player."""

import click

from nardi.cli.options import seed_option
from nardi.cli.output import notice
from nardi.game.rules.files import load_rules


@click.command("external")
@click.argument("address", metavar="HOST:PORT")
@click.option("--level", default="master", show_default=True, help="From beginner to master.")
@click.option("--plies", type=int, metavar="N", help="Look this far ahead; 0 is no look-ahead.")
@click.option("--jacoby", is_flag=True, help="Money games are played with the Jacoby rule.")
@click.option("--beavers", is_flag=True, help="Beaver a bad double in money games.")
@seed_option
def command(
    address: str, level: str, plies: int | None, jacoby: bool, beavers: bool, seed: int | None
) -> None:
    """Play backgammon as GNU Backgammon's external player, until Ctrl-C.

    The protocol has no passwords, so listen on localhost unless you trust the network.
    """
    from nardi.engine.engine import Engine
    from nardi.interop.external import ExternalServer, read_address

    host, port = read_address(address)
    rules = load_rules("backgammon", jacoby=jacoby, beavers=beavers)
    with ExternalServer((host, port), Engine(rules, level, plies, seed=seed)) as server:
        port = server.server_address[1]
        notice(f"Listening. In GNU Backgammon, type: set player 0 external {host}:{port}")
        server.serve_forever()
