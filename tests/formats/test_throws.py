import io
import random
import zipfile

import openpyxl
import pytest
from support.matches import SHORT_MAT

from nardi.errors import FileError
from nardi.formats.dice_logs.files import add_to_log, read_throws
from nardi.formats.dice_logs.throws import Throws
from nardi.formats.matches import MAX_BYTES

_chance = random.Random(5)
PAIRS = tuple((_chance.randint(1, 6), _chance.randint(1, 6)) for _ in range(50))
SINGLES = tuple((die,) for pair in PAIRS for die in pair)
COUNTS = (18, 15, 9, 16, 22, 20)
MONTHS = ["", "Jan", "Feb", "Mar", "Apr", "May", "Jun"]


def read(text):
    return read_throws(text.encode(), "dice.txt")


def lines(form, head=""):
    return head + "\n".join(
        form.format(a=a, b=b, n=n, sum=a + b, month=MONTHS[b]) for n, (a, b) in enumerate(PAIRS, 1)
    )


@pytest.mark.parametrize(
    ("form", "head"),
    [
        ("{a}-{b}", ""),
        ("{a}{b}", "Rolls\n"),
        ("{a} {b}", "My new dice, 3 May\n\n"),
        ("{a} – {b}", "# bought in Baku\n"),
        ("{a}:{b}", ""),
        ("({a}, {b})", ""),
        ("{n}. {a}-{b}", ""),
        ("{n}) {a} {b}", ""),
        ("{n}: {a}{b}", ""),
        ("{n},{a},{b}", ""),
        ("{a},{b}", "die 1,die 2\n"),
        ("{n};{a};{b};{sum};", "sep=;\nDice test;;\n\n№;Кость 1;Кость 2;Сумма;\n"),
        ('{n}\t"{a},{b}"\tfine', "Throw\tRoll\tRemark\n"),
        ("{a}.0,{b}.0", "Exported,2026-01-05\nRows,50\n\nfirst,second\npips,pips\n"),
        ("{a}-{month}", "roll\n"),
        ("0{a}:0{b}:00", ""),
        ("| {a} | {b} |", "| red | blue |\n|---|---|\n"),
    ],
)
def test_pairs_are_read_however_they_are_written(form, head):
    assert read(lines(form, head)).rolls == PAIRS


@pytest.mark.parametrize(
    "text",
    [
        lines("{a}\n{b}"),
        lines("{a}\n{b}", "value\n"),
        lines("{a}, {b},").replace("\n", " "),
        lines("{a}{b}").replace("\n", ""),
        "\n".join(
            " ".join(str(die) for (die,) in SINGLES[at : at + 12]) for at in range(0, 100, 12)
        ),
        "throw,face\n" + "\n".join(f"{n},{die}" for n, (die,) in enumerate(SINGLES, 1)),
        "\n".join(f"{n} {die}" for n, (die,) in enumerate(SINGLES, 1)),
    ],
)
def test_single_throws_are_read_in_their_order(text):
    assert read(text).rolls == SINGLES


def tally(form, head="", joiner="\n"):
    words = ["ones", "twos", "threes", "fours", "fives", "sixes"]
    return head + joiner.join(
        form.format(
            face=face, n=n, word=word, marks=" ".join(["|||||"] * (n // 5) + ["|" * (n % 5)])
        )
        for face, n, word in zip(range(1, 7), COUNTS, words, strict=True)
    )


@pytest.mark.parametrize(
    "text",
    [
        tally("{face}: {n}"),
        tally("{face}:{n}"),
        tally("{face} - {n}", "Red die\n"),
        tally("{face}={n}", joiner=", "),
        tally("{face},{n}", "face,count\n") + "\nTotal,100",
        tally("{n};{face}", "count;face\n"),
        tally("{face}\t{n}\t{n}%", "face\ttimes\tshare\n"),
        tally("{face} {marks}"),
        tally("{face}: {marks}"),
        tally("{word} {n}"),
        tally("{face}x{n}", joiner=" "),
        tally("{n}", "1,2,3,4,5,6\n", joiner=","),
        tally("{n}", joiner=" "),
    ],
)
def test_a_tally_is_read_down_or_across(text):
    assert read(text) == Throws(tally=COUNTS)


def test_a_tally_may_have_thousands_separators():
    for written in ('"1,800"', "1.800", "1\u00a0800"):
        text = tally("{face},{n}", "face,count\n").replace("1,18", f"1,{written}")
        assert read(text).counts == (1800, *COUNTS[1:])


@pytest.mark.parametrize("first", ["", ",18", "1,", "about 1,18"])
def test_a_tally_that_lacks_a_face_is_not_taken_for_a_few_throws(first):
    with pytest.raises(FileError, match="looks like a tally"):
        read(tally("{face},{n}", "face,count\n").replace("1,18", first))


def test_a_cell_may_hold_a_line_break():
    assert read(lines('{a},{b},"a\nremark"', "die 1,die 2,remark\n")).rolls == PAIRS


def test_six_numbers_that_could_be_rolls_or_a_tally_are_not_guessed():
    with pytest.raises(FileError, match="could be six rolls or a tally"):
        read("33 35 31 34 36 31")
    assert read("65 31 42 11 53 64").total == 12


@pytest.mark.parametrize("bad", ["7", "0", "NaN", "#VALUE!", "about 4", "3.5", "-2"])
@pytest.mark.parametrize("line", [2, 9])
def test_a_bad_value_is_named_with_its_line_and_never_skipped(bad, line):
    rows = lines("{a},{b}", "first,second\n").split("\n")
    rows[line - 1] = f"{bad},3"
    with pytest.raises(FileError, match=f"^dice.txt: line {line}: '{bad}' is not a throw"):
        read("\n".join(rows))


@pytest.mark.parametrize(("text", "line"), [("6-5 3-1\n4-7", 2), ("7 3 4 1 2", 1)])
def test_a_slip_in_the_first_column_does_not_set_the_column_aside(text, line):
    with pytest.raises(FileError, match=f"line {line}: .* is not a throw"):
        read(text)


@pytest.mark.parametrize("text", ["", "die 1,die 2\n", "nothing here"])
def test_a_file_without_throws_says_so(text):
    with pytest.raises(FileError, match="no throws found"):
        read(text)


@pytest.mark.parametrize(
    "text", ["Anna K: 6-5\nBoris: 3-1\nAnna K: 2-2", "player,roll\nAnna K,65\nBoris,31\nAnna K,22"]
)
def test_named_rows_are_kept_apart(text):
    groups = read(text).groups
    assert groups == {"Anna K": Throws(((6, 5), (2, 2))), "Boris": Throws(((3, 1),))}


def test_two_columns_are_two_dice_unless_the_higher_comes_first():
    assert read(lines("{a},{b}", "red,blue\n")).groups["blue"].rolls == SINGLES[1::2]
    ordered = "\n".join(f"{max(pair)},{min(pair)}" for pair in PAIRS)
    assert not read("red,blue\n" + ordered).groups


def test_a_match_gives_each_players_rolls_with_opening_throws_only_counted():
    throws = read(SHORT_MAT)
    assert throws.total == 20
    assert throws.groups["Boris"] == Throws(((6, 4), (4, 3), (1, 1), (5, 3)), (1, 0, 0, 1, 0, 0))


def test_a_workbook_reads_like_its_csv():
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in [("die 1", "die 2"), *PAIRS]:
        book.active.append(row)
    book.create_sheet("Notes", 0).append(["Bought in May"])
    book.save(file)
    assert read_throws(file.getvalue()) == read(lines("{a},{b}", "die 1,die 2\n"))


def test_a_workbook_that_unpacks_past_the_limit_is_refused():
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", bytes(MAX_BYTES + 1))
    with pytest.raises(FileError, match="unpacks to more than the limit"):
        read_throws(file.getvalue())


def test_a_log_keeps_every_session_apart_and_as_it_was(tmp_path):
    log = tmp_path / "red.csv"
    sessions = {"=1+1": Throws(PAIRS), "3": Throws(SINGLES[:42]), "3 (2)": Throws(tally=COUNTS)}
    for name, throws in sessions.items():
        whole = add_to_log(log, name.removesuffix(" (2)"), throws)
    assert whole.groups == sessions == read_throws(log).groups
    assert '"\'=1+1"' in log.read_text()


def test_a_file_that_is_no_log_is_left_alone(tmp_path):
    (path := tmp_path / "notes.txt").write_text("1 2 3\n")
    with pytest.raises(FileError, match="not a dice log"):
        add_to_log(path, "today", Throws(PAIRS))
    assert path.read_text() == "1 2 3\n"
