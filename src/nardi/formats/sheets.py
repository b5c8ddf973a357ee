"""Text that is safe to put in a spreadsheet."""


def as_text(cell: str) -> str:
    """A cell that a spreadsheet will show, not run as a formula."""
    return "'" + cell if cell.lstrip()[:1] in ("=", "+", "-", "@") else cell
