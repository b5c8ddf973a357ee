"""`nardi club`: what a server's owner does to its players and tournaments."""

import contextlib
import datetime
from collections.abc import Iterator
from typing import TYPE_CHECKING

import click

from nardi.cli.options import json_option
from nardi.cli.output import echo_json
from nardi.storage import DATABASE_VARIABLE

if TYPE_CHECKING:
    from nardi.storage.database import Database

database_option = click.option(
    "--database",
    "location",
    metavar="URL",
    envvar=DATABASE_VARIABLE,
    show_envvar=True,
    help="The server's database, as for nardi serve.",
)


@click.group("club")
def command() -> None:
    """List or remove a server's players and tournaments. The server may be running."""


@command.command("players")
@database_option
@json_option
def list_players(location: str | None, as_json: bool) -> None:
    """List the names on the server."""
    from nardi.club import players

    with _opened(location) as database:
        found = sorted(database.read_now(players.everybody), key=lambda each: each.name or "")
    if as_json:
        return echo_json([{"id": e.id, "name": e.name, "guest": not e.owner} for e in found])
    for player in found:
        click.echo(f"{player.id}  {player.name}{'' if player.owner else '  (guest)'}")
    return None


@command.command("tournaments")
@database_option
@json_option
def list_tournaments(location: str | None, as_json: bool) -> None:
    """List the tournaments, the oldest first."""
    from nardi.club import tournaments

    with _opened(location) as database:
        rows = database.read_now(tournaments.everything)
    found = [
        {
            "id": row.id,
            "date": datetime.date.fromtimestamp(row.created / 1000).isoformat(),
            "status": row.status,
            "players": row.size,
            "name": row.name,
        }
        for row in rows
    ]
    if as_json:
        return echo_json(found)
    for each in found:
        click.echo("{id}  {date}  {status:8}  {players:3} players  {name}".format_map(each))
    return None


@command.command("remove-name")
@click.argument("name")
@database_option
@json_option
def remove_name(name: str, location: str | None, as_json: bool) -> None:
    """Take a name off the ladder, the tournaments and the public tables.

    The player's results stay, without a name, so that nobody else's rating changes.
    """
    from nardi.club import removal

    with _opened(location) as database:
        count = removal.remove_name(database, name)
    if as_json:
        return echo_json({"removed": count})
    return click.echo(f"Removed the name of {count} player{'s' * (count > 1)}.")


@command.command("remove-tournament")
@click.argument("tournament", metavar="ID")
@database_option
@json_option
def remove_tournament(tournament: str, location: str | None, as_json: bool) -> None:
    """Delete a tournament, and take its results out of the ratings.

    ID is from `nardi club tournaments`, or is the address of the tournament's page.
    """
    from nardi.club import removal

    tournament_id = tournament.rpartition("/tournament/")[2].partition("?")[0].strip()
    with _opened(location) as database:
        name = database.write_now(removal.remove_tournament, tournament_id)
    if as_json:
        return echo_json({"removed": tournament_id, "name": name})
    return click.echo(f"Removed {name}.")


@contextlib.contextmanager
def _opened(location: str | None) -> Iterator["Database"]:
    from nardi.storage.database import Database

    with contextlib.closing(Database(location, must_exist=True)) as database:
        yield database
