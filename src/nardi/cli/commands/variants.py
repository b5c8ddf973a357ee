"""`nardi variants`: list the built-in games."""

import click

from nardi.cli.options import json_option
from nardi.cli.output import echo_json
from nardi.game.rules.files import built_in, variant_ids
from nardi.game.rules.options import Rules


@click.command("variants")
@json_option
def command(as_json: bool) -> None:
    """List the games, with how each differs from backgammon or long nardi."""
    games = [built_in(variant_id) for variant_id in variant_ids()]
    if as_json:
        echo_json([{"id": game.id, "name": game.name, "rules": game.to_dict()} for game in games])
        return
    id_width = max(len(game.id) for game in games)
    name_width = max(len(game.name) for game in games)
    for game in games:
        click.echo(f"{game.id:{id_width}}  {game.name:{name_width}}  {_changes(game)}".rstrip())


def _changes(game: Rules) -> str:
    if game.rotation:
        return f"{', '.join(each.id for each in game.rotation)} in turn"
    base = min(map(built_in, ("backgammon", "long")), key=lambda main: len(game.differences(main)))
    changes = [
        key if value is True else f"{key}={value}".lower()
        for key, value in game.differences(base).items()
    ]
    return f"{base.id} with {', '.join(changes)}" if changes else ""
