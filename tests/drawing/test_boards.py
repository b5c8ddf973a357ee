import io
from xml.etree import ElementTree

import pytest
from PIL import Image
from support.moments import at, random_game

from nardi import Cube, Game, Match, NardiError, board_png, board_svg, board_text, load_rules
from nardi.drawing import geometry
from nardi.drawing.arrows import ARROW_FILL
from nardi.drawing.picture import CHECKER_COLOURS, PIN_COLOUR
from nardi.drawing.view import View

LONG = at("long", "24:13 20 6 / 24:14 13", "5-2", colour=1)


def elements(svg, tag):
    return ElementTree.fromstring(svg).findall(f"{{http://www.w3.org/2000/svg}}{tag}")


def test_the_text_board_shows_checkers_dice_cube_and_score():
    moment = at(
        "backgammon", "bar 13:7 6:2 / 24 6:3", "3-1", cube=Cube(2, 1), match_length=7, score=(2, 5)
    )
    assert board_text(moment, ("Ann", "Bob")).splitlines() == [
        " 13 14 15 16 17 18      19 20 21 22 23 24",
        "+------------------+---+------------------+",
        "| O  .  .  .  .  . | O | X  .  .  .  .  . |  X: Bob (Black)",
        "| O                |   | X                |  pips 42, off 11",
        "| O                |   | X                |  score 5",
        "| O                |   |                  |",
        "| 7                |   |                  |",
        "|                  |   |       3-1        |  match to 7, cube 2 (X)",
        "|                  |   |                  |",
        "|                  |   |                  |",
        "|                  |   |                  |  O: Ann (White)",
        "|                  |   | O                |  pips 128, off 5",
        "| .  .  .  .  .  . |   | O  .  .  .  .  X |  score 2",
        "+------------------+---+------------------+",
        " 12 11 10  9  8  7       6  5  4  3  2  1",
    ]


@pytest.mark.parametrize("viewer", [0, 1])
def test_from_either_seat_ones_own_head_is_at_the_far_right(viewer):
    far_edge = board_text(LONG, viewer=viewer).splitlines()[2]
    assert far_edge.split("|")[3][-2] == "XO"[viewer]


def test_in_whites_numbers_blacks_head_is_12_and_blacks_home_13_to_18():
    lines = board_text(LONG, numbering="white").splitlines()
    assert lines[0].split()[-1] == "12"
    assert lines[-1].split()[6:] == ["18", "17", "16", "15", "14", "13"]


PINS = at("plakoto", "24:8 18p 4:6 / 24:12 21p 7:2")


def test_the_text_board_has_a_pinned_checker_in_brackets_under_the_others():
    rows = board_text(PINS).splitlines()
    assert [row[16:19] for row in rows[2:6]] == ["[O]", " X ", " X ", "   "]
    assert [row[30:33] for row in rows[12:7:-1]] == ["[X]", " O ", " O ", " O ", " 6 "]
    assert board_text(PINS, viewer=1).splitlines()[12][16:19] == "[O]"


@pytest.mark.parametrize("viewer", [0, 1])
def test_a_picture_rings_each_pinned_checker_and_keeps_its_colour(viewer):
    view, scale = View(PINS, viewer), 2
    picture = Image.open(io.BytesIO(board_png(PINS, width=scale * geometry.WIDTH, viewer=viewer)))
    rings = [it for it in elements(board_svg(PINS), "circle") if it.get("fill") == PIN_COLOUR]
    assert len(rings) == 2

    def colour_at(point, height, across):
        x, y = geometry.checker_centre(view, 25 - point if viewer else point, height)
        return "#{:02x}{:02x}{:02x}".format(*picture.getpixel((scale * (x + across), scale * y)))

    for point, colour in (18, 0), (4, 1):
        assert colour_at(point, 0, 18) == PIN_COLOUR
        assert colour_at(point, 0, 12) == CHECKER_COLOURS[colour].face
        assert colour_at(point, 1, 0) == CHECKER_COLOURS[1 - colour].face


def test_a_mirrored_board_has_the_home_on_the_left():
    assert board_text(LONG, mirrored=True).splitlines()[-1].split()[0] == "1"


def test_an_arrow_for_each_step_ends_on_its_target():
    polygons = elements(board_svg(LONG, LONG.parse_play("24/19 6/4")), "polygon")
    arrows = [
        polygon.get("points").split()
        for polygon in polygons
        if polygon.get("fill") == ARROW_FILL[:7]
    ]
    tips = {tuple(map(float, corners[len(corners) // 2].split(","))) for corners in arrows}
    assert tips == {geometry.checker_centre(View(LONG), point, 0) for point in (19, 4)}


def test_the_png_has_each_checker_in_its_colour():
    image = Image.open(io.BytesIO(board_png(LONG, width=geometry.WIDTH))).convert("L")
    black, white = (image.getpixel(geometry.checker_centre(View(LONG), p, 0)) for p in (20, 1))
    assert black < 60 < 220 < white
    with pytest.raises(NardiError, match="pixels wide"):
        board_png(LONG, width=100_000)


def test_a_games_name_stays_text():
    moment = at(load_rules("long", name="<script>&"), "6 / 6")
    assert elements(board_svg(moment), "title")[0].text == "<script>&: 6 / 6"


@pytest.mark.parametrize("variant", ["hypergammon", "crazy", "matador"])
def test_every_moment_of_a_game_is_drawn_inside_the_picture(variant):
    for moment, _ in list(random_game(variant, seed=1).history())[::3]:
        svg = board_svg(moment, moment.legal_plays[-1] if moment.legal_plays else (), viewer=0)
        for circle in elements(svg, "circle"):
            assert 0 < float(circle.get("cx")) < geometry.WIDTH
            assert 0 < float(circle.get("cy")) < geometry.HEIGHT
        assert {line.rindex("|") for line in board_text(moment).splitlines()[2:-2]} == {42}


def test_moments_games_and_matches_draw_themselves_in_a_notebook():
    game = Game("long")
    assert game._repr_svg_() == game.moment._repr_svg_() == board_svg(game.moment)
    assert Match("long")._repr_svg_() == game._repr_svg_()


@pytest.mark.parametrize("draw", [board_svg, board_png, board_text])
@pytest.mark.parametrize(
    ("moment", "options", "cause"),
    [
        ("24:15 / 24:15", {}, "not from str"),
        (Game("long"), {}, "game.moment"),
        (LONG, {"viewer": 2}, "player 0 or 1"),
        (LONG, {"numbering": "black"}, "'own' or 'white'"),
        (LONG, {"mirrored": "no"}, "True or False"),
        (LONG, {"flipped": True}, "unknown option 'flipped'"),
    ],
)
def test_a_wrong_moment_or_option_is_refused_clearly(draw, moment, options, cause):
    with pytest.raises(NardiError, match=cause):
        draw(moment, **options)


@pytest.mark.parametrize("draw", [board_svg, board_png])
@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"arrows": "24/19 6/4"}, "parse_play"),
        ({"arrows": (24, 19)}, "pairs of points"),
        ({"arrows": None}, "pairs of points"),
        ({"arrows": [(26, 19)]}, "from 0 .off. to 25"),
        ({"width": "600"}, "pixels"),
        ({"width": 600.0}, "pixels"),
    ],
)
def test_wrong_arrows_or_a_wrong_width_are_refused_clearly(draw, options, cause):
    with pytest.raises(NardiError, match=cause):
        draw(LONG, **options)


@pytest.mark.parametrize("names", ["Al", ("Ann",), 2])
def test_the_text_board_takes_two_names(names):
    with pytest.raises(NardiError, match="must be a pair"):
        board_text(LONG, names)
