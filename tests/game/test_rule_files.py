import tracemalloc
from pathlib import Path

import pytest

from nardi import FileError, Game, Rules, RulesError, explain, load_rules, variant_ids
from nardi.game.rules.files import built_in, parse_rules
from nardi.game.rules.options import CHOICES

HOUSE = 'name = "Двор"\nextends = "long"\n# наш двор\nblock_check = "step"\nhead_limit = 2\n'


def load(tmp_path, text, name="house.toml"):
    (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return load_rules(tmp_path / name)


def test_every_game_has_its_id_and_differs_from_all_the_others():
    games = [load_rules(variant) for variant in variant_ids()]
    assert [game.id for game in games] == list(variant_ids())
    assert len(set(games)) == 22


@pytest.mark.parametrize("variant", variant_ids())
def test_a_game_printed_as_a_rule_file_reads_back(variant, tmp_path):
    rules = load_rules(variant)
    assert load(tmp_path, rules.to_toml()).to_dict() == rules.to_dict() | {"id": "house"}
    assert Rules.from_dict(rules.to_dict()) == rules


def test_a_file_extends_another_beside_it_and_works_wherever_an_id_does(tmp_path):
    load(tmp_path, HOUSE, "club.toml")
    rules = load(tmp_path, 'extends = "club.toml"\nscoring = "amateur"')
    assert rules == load_rules("long", block_check="step", head_limit=2, scoring="amateur")
    assert (rules.id, rules.name) == ("house", "house")
    assert Game(str(tmp_path / "house.toml")).rules == rules


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1251"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_file_reads_alike_however_it_was_saved(tmp_path, encoding, line_end):
    text = HOUSE.replace("\n", line_end).replace(" = ", "\u00a0= ")
    rules = load(tmp_path, text.encode(encoding))
    assert (rules.name, rules.block_check, rules.head_limit) == ("Двор", "step", 2)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('blok_check = "step"', "unknown option 'blok_check': did you mean block_check?"),
        ('block_check = "steps"', "block_check cannot be 'steps': did you mean step?"),
        ("head_limit = 9", "head_limit cannot be '9': choose from 0, 1, 2, 3"),
        ("head_limit = true", "head_limit cannot be"),
        ('hitting = "maybe"', "hitting cannot be 'maybe'"),
        ("matador = true", "matador=true contradicts extra_roll=false: set extra_roll=true"),
        ('last_roll = true\nhandover = "all"', "last_roll=true contradicts handover=all"),
        ("last_roll = true\nextra_roll = true", "last_roll=true contradicts extra_roll=true"),
        ("jacoby = true", "set cube=geometric"),
        ('start = "24:16"', "start has 16 checkers"),
        ('start = "24:8 12:7"', "start puts both sides on point 12"),
        ('start = "bar 24"', "start must have every checker on a point"),
        ("start = 24", "start must be one side's checkers"),
        ("block_check = step", 'line 2 is not TOML: write block_check = "step"'),
        ("block_check: “step”", 'line 2 is not TOML: write block_check = "step"'),
        ("matador = True", "write matador = true"),
        ("[rules]\nmatador = true", "with no [headings]"),
        ("start = [24, 15]", "'start' is a table or a list"),
        ("format = 2", "this release reads 1"),
    ],
)
def test_a_mistake_is_refused_with_its_key_and_the_nearest_choice(tmp_path, text, cause):
    with pytest.raises(RulesError) as refusal:
        load(tmp_path, f'extends = "long"\n{text}\n')
    assert str(refusal.value).startswith("house.toml: ")
    assert cause in str(refusal.value)


def test_a_file_copied_from_a_page_may_keep_its_fence_and_any_emoji(tmp_path):
    rules = load(tmp_path, '```toml\nname = "👨\u200d👦 🎲"\nextends = "kush"\n```\n')
    assert (rules.name, rules) == ("👨\u200d👦 🎲", load_rules("kush"))


def test_files_that_extend_each_other_are_refused(tmp_path):
    (tmp_path / "other.toml").write_text('extends = "house.toml"')
    with pytest.raises(RulesError, match="circle"):
        load(tmp_path, 'extends = "other.toml"')


def test_an_empty_missing_or_huge_file_is_refused(tmp_path):
    with pytest.raises(RulesError, match="sets no options"):
        load(tmp_path, "# nothing\n")
    with pytest.raises(FileError, match="cannot read"):
        load_rules(tmp_path / "missing.toml")
    with pytest.raises(FileError, match="larger than the limit"):
        load(tmp_path, "#" * 100_000)


COSTLY_FILES = {
    "dotted key": "a." * 30_000 + "a = 1",
    "dotted heading": "[" + "a." * 30_000 + "a]",
    "quoted and spaced parts": '"a" . ' * 10_000 + "a = 1",
    "dotted key in a table": "name = {" + "a." * 30_000 + "a = 1}",
    "key after a string's end": 'name = {b = """\n#""", ' + "a." * 30_000 + "a = 1}",
    "many dotted keys": "".join(f"k{n}." + "a." * 45 + "a = 1\n" for n in range(600)),
    "nested lists": "name = " + "[" * 30_000 + "]" * 30_000,
    "nested tables": "name = " + "{a=" * 15_000 + "1" + "}" * 15_000,
    "decimal number": "head_limit = " + "9" * 60_000,
    "hexadecimal number": "head_limit = 0x" + "f" * 60_000,
    "long key twice": ("[" + "a" * 30_000 + "]\n") * 2,
    "null in a path": 'extends = "a\\u0000.toml"',
}


@pytest.mark.parametrize("kind", COSTLY_FILES)
def test_a_file_that_is_costly_to_parse_is_refused_in_little_memory(tmp_path, kind):
    tracemalloc.start()
    try:
        with pytest.raises(RulesError) as refusal:
            load(tmp_path, COSTLY_FILES[kind])
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 50_000_000
    assert len(str(refusal.value)) < 300


def test_an_encoding_that_is_not_unicode_is_named(tmp_path, caplog):
    assert load(tmp_path, HOUSE.encode("cp1251")).name == "Двор"
    assert caplog.messages == ["house.toml: The text was read as windows-1251."]


def test_a_comment_may_have_any_number_of_dots(tmp_path):
    text = "# " + "Yes. " * 200 + '\nextends = "kush"  # ' + "." * 200
    assert load(tmp_path, text) == load_rules("kush")


def test_an_unknown_game_gets_the_nearest_id():
    with pytest.raises(RulesError, match="did you mean gul-bara"):
        load_rules("gul_bara")


@pytest.mark.parametrize("variant", [None, 3, b"long", {"extends": "long"}, ["long"]])
def test_a_game_given_as_the_wrong_type_is_refused_clearly(variant):
    with pytest.raises(RulesError, match=f"not as {type(variant).__name__}"):
        load_rules(variant)


def test_an_untrusted_id_or_text_cannot_name_a_file(tmp_path):
    load(tmp_path, HOUSE)
    with pytest.raises(RulesError, match="unknown game"):
        built_in(str(tmp_path / "house.toml"))
    with pytest.raises(RulesError, match="unknown game"):
        parse_rules(f"extends = '{tmp_path / 'house.toml'}'")


def test_options_may_be_given_as_text():
    rules = load_rules("backgammon", jacoby="Yes", automatic_doubles="2")
    assert (rules.jacoby, rules.automatic_doubles) == (True, 2)


def test_a_rule_file_of_the_first_release_opens():
    rules = load_rules(Path(__file__).parents[1] / "fixtures" / "v1" / "house-rules.toml")
    assert (rules.name, rules.start[24], rules.start[18]) == ("Дворовые нарды", 12, 3)
    assert (rules.matador, rules.handover, rules.cube) == (True, "doubles", "arithmetic")


@pytest.mark.parametrize("option", CHOICES)
def test_the_explanation_changes_with_every_value_of_every_option(option):
    games = [*map(load_rules, variant_ids()), load_rules("long", last_roll=True)]
    games.append(load_rules("backgammon", scoring="flat", hitting=False))

    def explanations(game):
        for value in CHOICES[option]:
            try:
                yield " ".join(map(str, explain(game.replace(**{option: value}))))
            except RulesError:
                continue

    assert max(len(set(explanations(game))) for game in games) == len(CHOICES[option])
