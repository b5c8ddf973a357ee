"""The tables that a notebook shows for a review."""

from collections.abc import Sequence

from markupsafe import Markup

Rows = Sequence[Sequence[object]]


def tables_html(title: str, *tables: Rows) -> str:
    """A title and tables whose first row is the heading. All text is escaped.

    A table without a body is left out.
    """
    body = Markup().join(_table(rows) for rows in tables if len(rows) > 1)
    # The two classes stop MathJax from reading names with dollar signs as formulas.
    frame = Markup('<div class="tex2jax_ignore mathjax_ignore"><p><b>{}</b></p>{}</div>')
    return str(frame.format(title, body))


def _table(rows: Rows) -> Markup:
    lines = [_row("th", rows[0]), *(_row("td", row) for row in rows[1:])]
    return Markup("<table>{}</table>").format(Markup().join(lines))


def _row(tag: str, cells: Sequence[object]) -> Markup:
    cell = Markup('<{0} style="text-align: left">{1}</{0}>')
    return Markup("<tr>{}</tr>").format(Markup().join(cell.format(tag, each) for each in cells))
