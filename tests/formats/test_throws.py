import io
import random
import zipfile
from datetime import datetime

import openpyxl
import pytest
from support.disks import disk_full_after
from support.matches import SHORT_MAT

from nardi.errors import FileError
from nardi.formats.dice_logs.files import read_throws
from nardi.formats.dice_logs.log import add_to_log
from nardi.formats.dice_logs.throws import Throws
from nardi.formats.matches import MAX_BYTES, read_match, write_match

_chance = random.Random(5)
PAIRS = tuple((_chance.randint(1, 6), _chance.randint(1, 6)) for _ in range(50))
SINGLES = tuple((die,) for pair in PAIRS for die in pair)
COUNTS = (18, 15, 9, 16, 22, 20)
MONTHS = ["", "Jan", "Feb", "Mar", "Apr", "May", "Jun"]


def read(text, columns=None):
    return read_throws(text.encode(), "dice.txt", columns)


def labels(n, a, b):
    """Numbers from 1 to 6 that people keep beside their throws."""
    return {
        "game": 1 + n // 10,
        "cycle": 1 + (n - 1) % 6,
        "seat": 1 + n % 2,
        "points": random.Random(n).choice([1, 1, 2, 4]),
        "shuffled": random.Random(n).randint(1, 6),
        "high": max(a, b),
        "low": min(a, b),
    }


def lines(form, head=""):
    return head + "\n".join(
        form.format(a=a, b=b, n=n, sum=a + b, month=MONTHS[b], **labels(n, a, b))
        for n, (a, b) in enumerate(PAIRS, 1)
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
        ("{a}.{b}", ""),
        ("- {a}-{b}", ""),
        ("{a}x{b}", ""),
        ("{a} × {b}", ""),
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


@pytest.mark.parametrize(
    ("head", "form", "taken"),
    [
        ("Match,Red,White", "{game},{a},{b}", "'Red', 'White'"),
        ("Game,Red,White", "{shuffled},{a},{b}", "'Red', 'White'"),
        ("Joc;Zar 1;Zar 2", "{game};{a};{b}", "'Zar 1', 'Zar 2'"),
        ("Spiel,Die 1,Die 2", "{game},{a},{b}", "'Die 1', 'Die 2'"),
        ("Roll,Die 1,Die 2,Sum", "{cycle},{a},{b},{sum}", "'Die 1', 'Die 2'"),
        ("Roll,Player,Points", "{a}-{b},{seat},{points}", "'Roll'"),
        ("Rot,Weiss,Summe", "{a},{b},{sum}", "'Rot', 'Weiss'"),
        (",d1,d2", "{n},{a},{b}", "'d1', 'd2'"),
        ("", "{game}: {a} {b}", "2, 3"),
    ],
)
def test_plain_labels_are_left_out_and_the_columns_taken_are_named(head, form, taken):
    throws = read(lines(form, head + "\n"))
    assert throws.rolls == PAIRS
    assert f"Columns read as throws: {taken}." in map(str, throws.notes)


@pytest.mark.parametrize(
    ("head", "form", "unclear", "answer"),
    [
        ("", "{game},{a},{b}", "1", "2,3"),
        ("Game Red White", "{game} {a} {b}", "1", "2,3"),
        ("", "{a} {b} {seat}", "3", "1-2"),
        ("", "{cycle}\t{a}-{b}", "1", "2"),
        ("", "{a},{b},{points}", "3", "1, 2"),
        ("", "{a},{b},{high}", "1, 2, 3", "1-2"),
        ("", "{a},{b},{a}-{b}", "1, 2, 3", "3"),
        ("Spiel;Rot;Weiss", "{game};{a};{b}", "'Spiel'", "rot,WEISS"),
        ("Red,White,Higher", "{a},{b},{high}", "'Higher'", "Red,White"),
        ("Red die,White die,Higher die", "{a},{b},{high}", "'Higher die'", "1-2"),
        ("Die 1,Die 2,Roll", "{a},{b},{a}-{b}", "'Roll'", "Roll"),
        ("Stand,Wurf", "{game}-{seat},{a}-{b}", "'Stand'", "Wurf"),
        ("Die,Result", "{shuffled},{a}{b}", "'Die', 'Result'", "Result"),
    ],
)
def test_a_column_that_could_be_labels_is_named_with_the_flag_that_settles_it(
    head, form, unclear, answer
):
    text = lines(form, head + "\n")
    with pytest.raises(FileError, match=rf"cannot tell .*{unclear}\. Name the .* with --columns"):
        read(text)
    assert read(text, answer).rolls == PAIRS


def test_a_sheet_that_has_only_its_game_numbers_gets_no_verdict():
    with pytest.raises(FileError, match="cannot tell"):
        read(lines("{seat},", "Die,Result\n"))


def test_a_slip_in_the_first_line_is_not_taken_for_a_heading():
    with pytest.raises(FileError, match="line 1: 'about 2' is not a throw"):
        read("about 2,5\n" + lines("{a},{b}"))


@pytest.mark.parametrize("form", ["0{a}/0{b}/2026", "2026-0{a}-0{b}", "{a}-{month}-26"])
def test_rolls_that_became_whole_dates_are_called_dates(form):
    with pytest.raises(FileError, match="is a date, not a throw"):
        read(lines(form, "Roll\n"))


def test_a_column_that_does_not_exist_is_refused_with_those_that_do():
    with pytest.raises(FileError, match="no column 'Blue': choose from 'Red', 'White'"):
        read(lines("{a},{b}", "Red,White\n"), "Red,Blue")


def test_a_column_of_die_numbers_sorts_the_throws_by_die():
    throws = read(lines("{seat},{a}", "Die,Result\n"))
    assert throws.rolls == SINGLES[::2]
    assert throws.groups["2"].rolls == SINGLES[::4]


def test_a_row_of_game_numbers_in_a_sheet_that_runs_across_is_refused():
    games, faces = (lines(form).replace("\n", ",") for form in ("{game}", "{a}"))
    with pytest.raises(FileError, match="line 1 holds numbering"):
        read(f"Game,{games}\nFace,{faces}")


@pytest.mark.parametrize("head", ["", "Die 1,Die 2\n", "Red,White\n"])
def test_a_heavily_loaded_pair_of_dice_is_still_read(head):
    loaded = [(6 if n % 2 else a, b if n % 3 else 6) for n, (a, b) in enumerate(PAIRS)]
    assert read(head + "\n".join(f"{a},{b}" for a, b in loaded)).rolls == tuple(loaded)


def test_columns_of_the_higher_and_the_lower_die_are_read_though_each_lacks_a_face():
    pairs = [(max(pair), min(pair)) for pair in PAIRS * 3 if pair[0] != pair[1]]
    assert read("\n".join(f"{a} {b}" for a, b in pairs)).rolls == tuple(pairs)


@pytest.mark.parametrize(
    "last", ["Total,{a},{b}", ",{a},{b}", "Итого:,{a},{b}", "Sum,{a},{b}\nAverage,3.5,3.4"]
)
def test_a_totals_row_is_left_out(last):
    sums = {"a": sum(a for a, _ in PAIRS), "b": sum(b for _, b in PAIRS)}
    throws = read(lines("{n},{a},{b}", "No,Red,White\n") + "\n" + last.format(**sums))
    assert throws.rolls == PAIRS
    assert str(throws.notes[0]).startswith("Lines left out as totals: 52")


def test_a_last_row_that_adds_up_by_chance_is_no_totals_row():
    assert read(lines("{a},{b},0", "Red,White,Cocked\n")).rolls == PAIRS


def test_lines_of_nothing_but_rolls_are_read_however_odd_the_rolls_are():
    assert read("Match at home\n" + "6-5 3-1 4-4\n" * 20).rolls == ((6, 5), (3, 1), (4, 4)) * 20


def test_a_line_may_hold_any_number_of_throws():
    assert read(" ".join(str(face) for (face,) in SINGLES * 30)).rolls == SINGLES * 30


def test_a_heading_that_is_repeated_further_down_is_left_out():
    part = lines("{a},{b}", "Red,White\n")
    assert read(f"{part}\n{part}").rolls == PAIRS * 2


@pytest.mark.parametrize("faces", [sorted(SINGLES), [(d,) for p in PAIRS for d in sorted(p)[::-1]]])
def test_throws_that_the_writer_sorted_are_only_counted(faces):
    assert read("\n".join(str(face) for (face,) in faces)) == Throws(tally=Throws(PAIRS).counts)


def test_a_slip_among_pairs_written_with_an_x_is_not_taken_for_a_tally():
    with pytest.raises(FileError, match="line 51: '2x7' is not a throw"):
        read(lines("{a}x{b}") + "\n2x7")


def test_six_numbered_rolls_are_not_taken_for_a_tally():
    with pytest.raises(FileError, match="could be six rolls or a tally"):
        read("1: 65\n2: 31\n3: 42\n4: 11\n5: 53\n6: 64")


def test_a_tally_with_two_columns_of_counts_needs_one_to_be_named():
    text = tally("{face},17,{n}", "Face,Expected,Observed\n")
    with pytest.raises(FileError, match=r"just one count for each\. Name the columns"):
        read(text)
    assert read(text, "Face,Observed") == Throws(tally=COUNTS)


@pytest.mark.parametrize(
    "name",
    ["dots.txt", "x.txt", "match-col.csv", "ro.csv", "excel-dates.xlsx", "excel-dates-game.xlsx"],
)
def test_the_sample_sheets_of_pairs_give_their_counts(shared, name):
    throws = read_throws(shared / "inputs" / "dice" / name)
    assert (len(throws.rolls), throws.counts) == (60, (11, 17, 22, 20, 29, 21))


def test_the_sample_sheet_with_die_numbers_gives_its_counts(shared):
    assert read_throws(shared / "inputs/dice/throwno.csv").counts == (6, 10, 10, 11, 14, 9)


def test_a_folder_or_zip_of_matches_counts_each_match_once(tmp_path):
    files = {
        "a.mat": SHORT_MAT,
        "a.nardi": write_match(read_match(SHORT_MAT.encode()), ".nardi"),
        "b.nardi": "Variant: long\n65: 24/13\n",
    }
    (folder := tmp_path / "matches").mkdir()
    with zipfile.ZipFile(tmp_path / "matches.zip", "w") as archive:
        for name, text in files.items():
            (folder / name).write_text(text, encoding="utf-8")
            archive.writestr(name, text)
    for throws in map(read_throws, [folder, tmp_path / "matches.zip"]):
        assert throws.total == read(SHORT_MAT).total + read(files["b.nardi"]).total
        assert "a.nardi repeats another match" in str(throws.notes[0])


def test_an_encoding_is_obeyed_and_named():
    throws = read_throws("Лёв: 6-5\nИван: 3-1".encode("koi8-r"), encoding="koi8-r")
    assert (list(throws.groups), str(throws.notes[0])) == (
        ["Лёв", "Иван"],
        "The text was read as koi8-r.",
    )


def test_rolls_that_a_workbook_turned_into_dates_are_read_and_real_dates_are_not():
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row, (a, b) in enumerate(PAIRS, 1):
        book.active.append([datetime(2026, 5, 1 + row // 20), datetime(2026, a, b)])
        book.active.cell(row, 2).number_format = "d-mmm"
    book.save(file)
    assert read_throws(file.getvalue()).rolls == PAIRS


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


RELEASED_LOG = '\ufeff# Nardi dice log 1\nsession,throws\n"May","6-5 3 1x2"\n"Red: 2","4-4"\n'


@pytest.mark.parametrize(
    "text",
    [
        RELEASED_LOG,
        "# Nardi dice log 1;\r\nsession;throws;note\r\nMay;6-5 3 1x2;new\r\nRed: 2;04.апр\r\n",
    ],
    ids=["as written", "saved by a spreadsheet"],
)
def test_a_log_of_the_first_release_is_read_and_added_to(tmp_path, text):
    (log := tmp_path / "red.csv").write_bytes(text.encode())
    assert add_to_log(log, "June", Throws(((2,),))).groups == {
        "May": Throws(((6, 5), (3,)), (2, 0, 0, 0, 0, 0)),
        "Red: 2": Throws(((4, 4),)),
        "June": Throws(((2,),)),
    }


def test_a_log_of_a_later_version_is_refused():
    with pytest.raises(FileError, match="only version 1"):
        read(RELEASED_LOG.replace("log 1", "log 10"))


def test_a_log_of_more_throws_than_the_limit_is_refused():
    with pytest.raises(FileError, match="limit of 100,000,000 throws"):
        read(RELEASED_LOG + "June,1x9999999\n" * 11)


def test_a_full_disk_leaves_the_log_as_it_was(tmp_path):
    (log := tmp_path / "red.csv").write_bytes(RELEASED_LOG.encode())
    with pytest.raises(OSError, match=r"red\.csv"), disk_full_after(100):
        add_to_log(log, "June", Throws(PAIRS))
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [RELEASED_LOG.encode()]


def test_a_file_that_is_no_log_is_left_alone(tmp_path):
    (path := tmp_path / "notes.txt").write_text("1 2 3\n")
    with pytest.raises(FileError, match="not a dice log"):
        add_to_log(path, "today", Throws(PAIRS))
    assert path.read_text() == "1 2 3\n"


@pytest.mark.parametrize(
    ("head", "form", "answer"),
    [
        ("", "{game}-1 {a}-{b}", "2"),
        ("", "{a}-{b},2-{game}", "1"),
        ("", "{a},{b},{high},{low}", "1-2"),
        ("", "{a}-{b} {high}-{low}", "1"),
        ("", "{a}{b};{b}{a}", "1"),
        ("D1,D2,D3,D4", "{a},{b},{a},{b}", "D1,D2"),
        ("Thrown,Sorted", "{a}-{b},{high}-{low}", "Thrown"),
    ],
)
def test_a_score_or_a_copy_of_the_roll_is_never_counted_as_more_throws(head, form, answer):
    text = lines(form, head + "\n")
    with pytest.raises(FileError, match="cannot tell"):
        read(text)
    assert read(text, answer).rolls == PAIRS


def test_two_dice_that_always_agree_are_read_so_that_they_can_be_judged():
    assert read(lines("{a},{a}")).rolls == tuple((a, a) for a, _ in PAIRS)


@pytest.mark.parametrize(
    ("head", "gap", "end"),
    [("", " ", "\n"), ("", "", "\n"), ("", "", " "), ("D1,D2,D3,D4\n", ",", "\n")],
)
def test_a_double_written_as_its_four_moves_is_two_throws(head, gap, end):
    rolls = (gap.join(f"{a}{b}" * (2 if a == b else 1)) for a, b in PAIRS)
    throws = read(head + end.join(rolls))
    assert throws.rolls == PAIRS
    assert "read as one double" in str(throws.notes[-1])


def test_four_equal_single_throws_stay_four():
    assert read("6-5 3-1\n3333\n1 4 2 6 5 2").total == 14


@pytest.mark.parametrize("title", ["{}", "Game {}", "Партия №{}:", "Match {},"])
@pytest.mark.parametrize("form", ["{}-{}", "{},{}"])
def test_the_numbers_of_games_between_their_rolls_are_left_out_and_named(title, form):
    rows = [form.format(*pair) for pair in PAIRS]
    for game in reversed(range(5)):
        rows.insert(10 * game, title.format(game + 1))
    throws = read("\n".join(rows))
    assert throws.rolls == PAIRS
    assert str(throws.notes[0]) == "Lines taken for headings: 1, 12, 23, 34, 45."


@pytest.mark.parametrize("width", [5, 6, 10])
def test_the_numbers_above_the_columns_of_a_grid_are_no_throws(width):
    faces = [*range(1, width + 1), *(face for (face,) in SINGLES[:90])]
    rows = (",".join(map(str, faces[at : at + width])) for at in range(0, len(faces), width))
    assert read("\n".join(rows)).rolls == SINGLES[:90]
