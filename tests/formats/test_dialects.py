"""What sites and other programs write beyond the plain formats."""

import pytest
from support.matches import plays, random_match, results

from benchmarks._gnubg import Gnubg
from nardi import Cube, FileError, IllegalPlay, SetUp, read_match, write_match

OPENING = "1) 31: 8/5 6/5                 42: 8/4 6/4"
RIGHT = " " * 31
RACE = "--BB------------------ab--"  # Eve has two checkers each on 2 and 3, Max 3 and 2:2


def one_game(*lines, head="", length=5, names=("Eve", "Max")):
    start = f"{head}\n {length} point match\n\n Game 1\n {names[0]} : 0          {names[1]} : 0\n"
    return read_match((start + "\n".join(lines)).encode())


def notes(match):
    return match.metadata.get("notes", "")


def has_illegal_play(match):
    return any(isinstance(action, IllegalPlay) for action in match.actions)


@pytest.mark.parametrize(("code", "cube"), [(0, Cube()), (-1, Cube(2, 0)), (2, Cube(4, 1))])
def test_set_pos_gives_the_board_and_the_cube(code, cube):
    match = one_game(f"; Set Pos={RACE}/{code}", "1) 11: 3/2(2) 2/1(2)", length=11)
    first = match.actions[0].moment
    assert (str(first.position), first.player, first.cube) == ("3:2 2:2 / 3 2:2", 0, cube)
    assert plays(read_match(write_match(match, ".mat").encode())) == plays(match)


@pytest.mark.parametrize("entry", ["21: 3/0", "Doubles => 2"])
def test_the_right_column_may_begin_after_set_pos(entry):
    match = one_game(f"; Set Pos={RACE}/0", f"14){RIGHT}{entry}")
    first = match.actions[0].moment
    assert (str(first.position), first.player) == ("3 2:2 / 3:2 2:2", 1)


def test_set_pos_in_the_middle_of_a_game_is_obeyed():
    match = one_game(OPENING, f"; Set Pos={RACE}/0", "2) 66: 3/0(2) 2/0(2)")
    assert results(match) == [(0, 1)]


def test_set_pos_of_the_opening_changes_nothing():
    match = one_game("; Set Pos=-b----E-C---eE---c-e----B-/0", OPENING)
    assert match.actions == one_game(OPENING).actions


def test_a_damaged_set_pos_is_refused_and_another_setting_is_reported():
    with pytest.raises(FileError, match="line 6: Set Pos is damaged"):
        one_game("; Set Pos=-b----E/0", OPENING)
    assert "'; Set Cube=4' is not understood" in notes(one_game("; Set Cube=4", OPENING))


@pytest.mark.parametrize(
    ("variation", "start"),
    [
        ("Nackgammon", "24:2 23:2 13:4 8:3 6:4"),
        ("HyperGammon", "24 23 22"),
        ("HyperGammon (1)", "24"),
        ("LongGammon", "24:15"),
    ],
)
def test_a_variation_is_obeyed(variation, start):
    match = one_game("1) 21: 24/21", head=f'; [Variation "{variation}"]')
    assert str(match.game.start.position) == f"{start} / {start}"
    assert read_match(write_match(match, ".nardi").encode()).rules == match.rules


@pytest.mark.parametrize(
    "head",
    ['"; [Variation ""NackGammon""]";;', "; [Variation NackGammon]", "; Variation: nackgammon"],
)
def test_a_variation_is_obeyed_however_its_header_is_typed(head):
    assert one_game("1) 21: 24/21", head=head).rules.id == "nackgammon"


def test_an_unknown_variation_is_refused():
    with pytest.raises(FileError, match="the variation 'Acey-Deucey'"):
        one_game(OPENING, head='; [Variation "Acey-Deucey"]')


@pytest.mark.parametrize(
    ("header", "cube", "note"),
    [
        ('CubeLimit "1"', "none", "no doubling"),
        ('CubeLimit "4"', "geometric", "limited to 4"),
        ('CubeLimit "lots"', "geometric", "'cubelimit lots' is not followed"),
        ('AutoDouble "On"', "geometric", "'autodouble On' is not followed"),
    ],
)
def test_a_header_that_changes_the_cube_is_obeyed_or_reported(header, cube, note):
    match = one_game(OPENING, head=f"; [{header}]")
    assert match.rules.cube == cube
    assert note in notes(match)


def test_the_notes_on_a_file_are_limited_in_number():
    lines = notes(one_game(*(f"; Set A{number}=1" for number in range(500)))).splitlines()
    assert (len(lines), lines[-1]) == (101, "More notes are left out.")


def test_a_cube_limit_that_the_match_cannot_reach_needs_no_note():
    assert not notes(one_game(OPENING, head='; [CubeLimit "8"]'))


@pytest.mark.parametrize("suffix", [".mat", ".sgf"])
def test_a_game_without_a_cube_keeps_that_in_other_formats(suffix):
    match = read_match(b"(;FF[4]GM[6]MI[length:3]RU[NoCube:Crawford];W[31hefe])")
    assert match.rules.cube == read_match(write_match(match, suffix).encode()).rules.cube == "none"


def test_an_unknown_sgf_rule_is_reported():
    assert "'Holland' is not known" in notes(read_match(b"(;GM[6]RU[Holland];W[31hefe])"))


@pytest.mark.parametrize(
    "last",
    ["00: ????", "00:", "64: 24/18", "66: 24/18 13/7(2)", "31: Illegal play", "Resigned Game"],
)
def test_a_player_may_resign_before_or_in_the_middle_of_a_play(last):
    match = one_game(OPENING, f"2) {last}", f"{RIGHT}Wins 1 point")
    assert (results(match), len(plays(match)), notes(match)) == ([(1, 1)], 2, "")


@pytest.mark.parametrize(
    "rest", [["2) 64: 24/18                   21: 24/21"], ["2) 64: 24/23"], ["2) 64: 24/18", ""]]
)
def test_half_a_play_is_illegal_unless_the_game_ends_there(rest):
    result = [] if not rest[-1] else [f"{RIGHT}Wins 1 point"]
    assert has_illegal_play(one_game(OPENING, *rest, *result))


def test_after_an_unknown_play_only_the_result_of_the_game_is_kept():
    lines = ["2) 31: Illegal play            31: 8/5 6/5", "3) Doubles => 2      Takes"]
    match = one_game(OPENING, *lines, "   Wins 4 points")
    assert (results(match), len(plays(match))) == ([(0, 4)], 2)
    assert "line 7: the play is not given" in notes(match)


def test_points_in_the_thousands_count_as_the_most_that_the_game_could_give():
    match = one_game(OPENING, "2) Doubles ==> 2               Takes", f"{RIGHT}Wins 1004 point")
    assert results(match) == [(1, 6)]
    assert "1004 points means that the match was given up" in notes(match)


def test_the_unused_die_of_a_last_play_is_no_step():
    match = one_game("; Set Pos=-A--------------------ab--/0", "1) 43: 1/0 0/0")
    assert (results(match), has_illegal_play(match)) == ([(0, 1)], False)


def test_a_rating_is_no_part_of_a_name():
    match = one_game(OPENING, names=("Eve,1703.25", "Max, Jr."))
    assert (match.players, match.metadata) == (("Eve", "Max, Jr."), {"rating a": "1703.25"})


def test_a_gam_file_is_one_game_for_money():
    text = f" Eve Lee                        Max\n  {OPENING}\n  2)  Doubles => 2       Drops\n"
    match = read_match(text.encode())
    assert (match.players, match.length, results(match)) == (("Eve Lee", "Max"), 0, [(0, 1)])
    assert "read as money play" in notes(match)


@pytest.mark.needs("gnubg")
def test_the_gam_files_that_gnubg_exports_have_the_same_plays(tmp_path):
    with Gnubg() as gnubg:
        for seed in range(4):
            match = random_match("backgammon", 1, seed, actions=2000, odd=0, players=("Eve", "Max"))
            (tmp_path / "a.mat").write_text(write_match(match, ".mat"))
            gnubg.command(f"import mat {tmp_path / 'a.mat'}")
            gnubg.command(f"export game gam {tmp_path / f'{seed}.gam'}")
            again = read_match(tmp_path / f"{seed}.gam")
            assert (again.players, plays(again)) == (match.players, plays(match))
            assert results(again) == results(match)


@pytest.mark.needs("gnubg")
@pytest.mark.parametrize("code", [0, -1, 2])
def test_gnubg_reads_set_pos_as_we_write_it(tmp_path, code):
    match = one_game(f"; Set Pos={RACE}/{code}", f"1){RIGHT}21: 3/0", "2) 11: 3/1(2)", length=11)
    assert isinstance(match.actions[0], SetUp)
    (tmp_path / "a.mat").write_text(write_match(match, ".mat"))
    with Gnubg() as gnubg:
        gnubg.command(f"import mat {tmp_path / 'a.mat'}")
        gnubg.command(f"save match {tmp_path / 'a.sgf'}")
    assert plays(read_match(tmp_path / "a.sgf")) == plays(match)


FIRST_GAME = (OPENING, "2) Doubles => 2                Drops", "Wins 1 point", "Game 2")
TWO_GAMES = (
    "(;FF[4]GM[6]MI[length:5][game:0][ws:0][bs:0]PW[Eve]PB[Max]RE[W+1R];W[31hefe];B[42qusu])\n"
    "(;FF[4]GM[6]MI[length:{}][game:{}][ws:{}][bs:{}]PW[{}]PB[{}]RE[W+1R]{})"
)


def test_players_who_change_columns_keep_their_own_plays_and_points():
    second = ("Max,1510 : 0       Eve,1490 : 1", *FIRST_GAME[:3])
    mat = one_game(*FIRST_GAME, *second, names=("Eve,1500", "Max,1500"))
    sgf = read_match(TWO_GAMES.format(5, 1, 0, 1, "Max", "Eve", ";W[31hefe];B[42qusu]").encode())
    for match in mat, sgf:
        assert (match.players, match.score, notes(match)) == (("Eve", "Max"), (1, 1), "")
        movers = [m.player for m, action in match.history() if str(action) == "8/5 6/5"]
        assert movers == [0, 1]


def test_a_position_that_is_set_after_a_change_of_columns_is_refused():
    with pytest.raises(FileError, match="changed sides"):
        one_game(*FIRST_GAME, "Max : 0       Eve : 1", f"; Set Pos={RACE}/0")


def test_a_game_of_other_players_is_reported():
    assert "'Eve' and 'Zoe'" in notes(one_game(*FIRST_GAME, "Eve : 1       Zoe : 0", OPENING))


@pytest.mark.parametrize("info", [(5, 0, 0, 0), (7, 1, 1, 0)])
def test_two_matches_in_one_sgf_file_are_not_joined(info):
    with pytest.raises(FileError, match="line 2: a second match begins"):
        read_match(TWO_GAMES.format(*info, "Eve", "Max", ";W[31hefe]").encode())


@pytest.mark.parametrize(("start", "name"), [(b"\x89PNG\r\n", "PNG"), (b"\xff\xd8\xff", "JPEG")])
def test_a_picture_of_a_match_is_called_a_picture(start, name):
    with pytest.raises(FileError, match=f"does not read {name} files"):
        read_match(start + bytes(20))


def test_a_game_header_that_names_a_variation_is_obeyed_or_refused():
    assert one_game(OPENING, head='; [Game "3"]').rules.id == "backgammon"
    assert one_game(OPENING, head='; [Game "Nackgammon"]').rules.id == "nackgammon"
    with pytest.raises(FileError, match="'Plakoto' is not one that Nardi knows"):
        one_game(OPENING, head='; [Game "Plakoto"]')


def test_oddly_written_steps_that_give_a_legal_position_are_a_legal_play():
    match = one_game("; Set Pos=-A--------------------ab--/0", "1) 43: 1/off 0/00")
    assert not has_illegal_play(match)


def test_a_last_illegal_play_that_moves_nothing_survives_our_record():
    match = one_game("1) 21: 24/24                   Doubles => 2")
    assert has_illegal_play(match)
    assert read_match(write_match(match, ".nardi").encode()).actions == match.actions


def test_changes_that_cancel_out_set_nothing_up():
    assert read_match(b"(;GM[6];CV[2];CV[1])").actions == ()
