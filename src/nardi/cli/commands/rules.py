"""`nardi rules`: explain a game, or print it as a rule file."""

import textwrap

import click

from nardi.cli.options import json_option, rule_option, variant_option
from nardi.cli.output import echo_json
from nardi.game.rules.explain import explain
from nardi.game.rules.files import load_rules

WIDTH = 88


@click.command("rules")
@click.argument("game", metavar="[ID|FILE]", required=False)
@variant_option
@rule_option
@click.option("--toml", "as_toml", is_flag=True, help="Print the game as a complete rule file.")
@json_option
def command(
    game: str | None, variant: str | None, settings: dict[str, str], as_toml: bool, as_json: bool
) -> None:
    """Explain the rules of one game or mixed match."""
    if as_toml and as_json:
        raise click.UsageError("choose either --toml or --json")
    if game and variant and game != variant:
        raise click.UsageError("name one game: either as the argument or with --variant")
    rules = load_rules(game or variant or "backgammon", **settings)
    if as_toml:
        click.echo(rules.to_toml().encode(), nl=False)  # TOML is UTF-8 on any terminal
        return
    sections = [(str(title), " ".join(map(str, sentences))) for title, sentences in explain(rules)]
    if as_json:
        explanation = [{"title": title, "text": text} for title, text in sections]
        echo_json(
            {"id": rules.id, "name": rules.name, "rules": rules.to_dict(), "sections": explanation}
        )
        return
    click.secho(f"{rules.name} ({rules.id})", bold=True)
    for title, text in sections:
        click.secho(f"\n{title}", bold=True)
        click.echo(textwrap.indent(textwrap.fill(text, WIDTH, break_on_hyphens=False), "  "))
