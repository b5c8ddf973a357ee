"""Rule files. Rules that are accepted must also be explained, and read back as they print."""

from nardi.game.rules.explain import explain
from nardi.game.rules.files import built_in, parse_rules
from nardi.text import read_text

SEEDS = [
    built_in("backgammon").to_toml().encode(),
    built_in("crazy-gulbar").to_toml().encode(),
    b'extends = "long"\nname = "Club"  # ours\nfirst_turn = \'doubles\'\nhead_limit = 0x2\n',
    b'```toml\nformat = 1\nextends = "kush"\nstart = """24:11 6:4"""\nmatador = "no"\n```\n',
    'extends = "nackgammon"\r\nname = "Клуб \\u00e9"\r\njacoby = true\r\n'.encode("utf-16"),
]


def read(data: bytes) -> None:
    rules = parse_rules(read_text(data))
    assert parse_rules(rules.to_toml()) == rules
    assert all(str(section) for section in explain(rules))
