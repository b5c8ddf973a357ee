import csv
import io
from html.parser import HTMLParser

import pytest
from support.matches import SHORT_MAT

from nardi.analysis.reports.csv_report import csv_report
from nardi.analysis.reports.html_report import html_report
from nardi.analysis.reports.text_report import text_report
from nardi.analysis.review import review_match
from nardi.drawing import board_svg
from nardi.formats.matches import read_match
from nardi.game.match import Match

SCRIPT = '<script>alert("x")</script>'


@pytest.fixture(scope="module")
def review():
    match = read_match(SHORT_MAT.encode())
    match.players = (SCRIPT, "=1+1")
    match.metadata |= {"site": '"><img src=x>\x1b[2J', "date": "@SUM(A1)", "notes": SCRIPT}
    return review_match(match, "expert", recheck=False)


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += data

    def values(self, attribute):
        return [attributes[attribute] for _, attributes in self.tags if attribute in attributes]


def test_names_stay_text_in_the_page(review):
    page = Page(html_report(review))
    assert not {"script", "img"} & {tag for tag, _ in page.tags}
    assert f"{SCRIPT} 2 – 1 =1+1" in page.text


def test_a_notebook_shows_the_ratings_and_mistakes_and_names_stay_text(review):
    page = Page(review._repr_html_())
    assert {tag for tag, _ in page.tags} == {"div", "p", "b", "table", "tr", "th", "td"}
    assert f"{SCRIPT}{review.players[0].overall}" in page.text
    assert all(str(move.decision.reasons[0]) in page.text for move in review.flagged)


def test_the_page_needs_no_other_file_and_its_links_lead_somewhere(review):
    page = Page(html_report(review))
    assert not page.values("src")
    assert page.values("href")
    assert set(page.values("href")) <= {f"#{name}" for name in page.values("id")}


def test_the_page_draws_both_plays_of_each_mistake_and_the_graph(review):
    html = html_report(review)
    mistakes = [move.decision for move in review.flagged if move.decision.kind == "play"]
    assert mistakes
    for decision in mistakes:
        for choice in (decision.played, decision.best):
            assert board_svg(decision.moment, choice.action) in html
    (graph,) = (attributes for tag, attributes in Page(html).tags if tag == "polyline")
    heights = [float(point.split(",")[1]) for point in graph["points"].split()]
    assert heights == pytest.approx([200 * (1 - move.chance) for move in review.moves], abs=0.06)


def test_names_stay_text_in_a_spreadsheet_and_numbers_stay_numbers(review):
    rows = list(csv.DictReader(io.StringIO(csv_report([review]))))
    assert {row["player"] for row in rows} == {SCRIPT, "'=1+1"}
    assert {row["date"] for row in rows} == {"'@SUM(A1)"}
    assert rows[0]["played"] == "41: 24/23 13/9"
    lucks = [float(row["luck"]) for row in rows if row["luck"]]
    assert lucks == pytest.approx([m.luck for m in review.moves if m.luck is not None], abs=1e-4)


def test_the_text_gives_each_mistake_its_reasons_and_cannot_steer_the_terminal(review):
    text = text_report(review)
    assert "\x1b" not in text
    assert all(str(reason) in text for move in review.flagged for reason in move.decision.reasons)
    assert "Turn" not in text_report(review, least_loss=9)


def test_a_match_without_a_move_has_reports_too():
    review = review_match(Match("long", 3), "expert")
    assert "Game 1: unfinished" in text_report(review)
    assert "Game 1: unfinished" in html_report(review)
    assert review.to_dict()["players"][0]["pr"] is None
