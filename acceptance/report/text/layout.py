"""Text that fits the terminal. Text from hosts reaches it only through `wrap`."""

import shutil
import sys
from collections.abc import Sequence

from tabulate import tabulate

from acceptance.report.figures import printable
from acceptance.report.text import cells
from acceptance.report.wording import say

PIPED_WIDTH = 100
NARROWEST_COLUMN = 14
BRIEF = 96
GAP = 2
INDENT = "  "


def wrap(text: str, indent: str = "", room: int = 0) -> str:
    return "\n".join(cells.wrap(printable(text), room or width(), indent, indent + INDENT))


def width() -> int:
    return max(shutil.get_terminal_size((PIPED_WIDTH, 0)).columns, NARROWEST_COLUMN)


def table(columns: list[str], rows: list[list[list[str]]], margin: int = 0) -> str:
    """Each cell is a list of paragraphs. The widest column gives way until the table fits."""
    if not rows:
        return ""
    headers = [say(f"column.{name}") for name in columns]
    widths = [
        max([cells.width(header) + GAP, *(cells.width(text) for row in rows for text in row[n])])
        for n, header in enumerate(headers)
    ]
    room = width() - margin - GAP * (len(headers) - 1)
    while sum(widths) > room and max(widths) > NARROWEST_COLUMN:
        widths[widths.index(max(widths))] -= 1
    wrapped = [
        [lines(*(wrap(text, room=widths[n]) for text in cell)) for n, cell in enumerate(row)]
        for row in rows
    ]
    drawn = tabulate(wrapped, headers, disable_numparse=True)
    return "\n".join(line.rstrip() for line in drawn.splitlines())


def terms(rows: Sequence[tuple[str, str]], indent: str = "") -> str:
    """Each term with its text beside it, or under it if the term would take half the line."""
    room = width()
    sizes = (len(indent) + cells.width(term) + GAP for term, _ in rows)
    column = max((size for size in sizes if size <= room // 2), default=len(indent) + GAP)
    margin, shown = " " * column, list[str]()
    for term, text in rows:
        head = indent + printable(term)
        said = cells.wrap(printable(text), room, margin, margin)
        if said and (gap := column - cells.width(head)) >= GAP:
            shown += [head + " " * gap + said[0].lstrip(), *said[1:]]
        else:
            shown += [head, *said]
    return "\n".join(shown)


def brief_rows(rows: Sequence[tuple[Sequence[str], Sequence[str]]]) -> str:
    """Aligned cells, then a line for each text."""
    heads = [list(map(printable, head)) for head, _ in rows]
    sizes = [max(map(cells.width, column)) + GAP for column in zip(*heads, strict=True)]
    shown = []
    for head, (_, texts) in zip(heads, rows, strict=True):
        start = "".join(c + " " * (n - cells.width(c)) for c, n in zip(head, sizes, strict=True))
        said = [line for text in texts for line in _brief(printable(text), width() - sum(sizes))]
        shown += [start + "".join(said[:1]), *(" " * sum(sizes) + line for line in said[1:])]
    return "\n".join(line.rstrip() for line in shown)


def _brief(text: str, room: int) -> list[str]:
    """A log gets it whole. A terminal gets one line, and a narrow one a second."""
    if not sys.stdout.isatty():
        return [text]
    return cells.wrap(cells.cut(text, max(room, BRIEF)), max(room, NARROWEST_COLUMN), "", INDENT)


def section(heading: str, items: Sequence[str]) -> str:
    return lines(say(heading), *items) if any(items) else ""


def lines(*texts: str) -> str:
    return "\n".join(filter(None, texts))


def blocks(*texts: str) -> str:
    return "\n\n".join(filter(None, texts))
