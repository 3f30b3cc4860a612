"""Tables for a spreadsheet. Text from hosts stays text: it is never a formula or a number."""

import csv
import io
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from acceptance.report.figures import printable
from acceptance.report.wording import say

Cell = str | int | float | Sequence[str] | None
"""A sequence is several lines in one cell."""
MAX_CELL = 32767
MAX_ROWS = 1_048_576
WIDTHS = range(8, 61)
_FORMULA = re.compile(r"\s*[=+\-@\uff1d\uff0b\uff0d\uff20]")
# Excel would drop a leading zero, round a long serial, or read 12E5 as a power and 3-4 as a date.
_NOT_A_NUMBER = re.compile(r"0\d+|\d{12,}|\d+[Ee]\d+|\d+[-/:]\d+")


@dataclass(frozen=True)
class Sheet:
    name: str
    """With each of `columns`, a key of the wording's section `sheet`."""
    columns: Sequence[str]
    rows: Sequence[Sequence[Cell]]

    @property
    def headers(self) -> list[str]:
        return [say(f"sheet.{column}") for column in self.columns]


def as_csv(sheet: Sheet) -> bytes:
    """With a BOM, without which Excel takes UTF-8 for the local code page."""
    text = io.StringIO()
    csv.writer(text).writerows([sheet.headers, *(map(_inert, row) for row in sheet.rows)])
    return text.getvalue().encode("utf-8-sig")


def _inert(cell: Cell) -> Cell:
    """A row stays on one line, so that `grep` finds all of it."""
    if not isinstance(cell, Sequence):
        return cell
    text = _text(cell, "; ")[: MAX_CELL - 1]
    if _FORMULA.match(text):
        return f"'{text}"
    return f"{text}\t" if _NOT_A_NUMBER.fullmatch(text) else text


def _text(cell: Sequence[str], between: str) -> str:
    return printable(cell) if isinstance(cell, str) else between.join(map(printable, cell))


def as_xlsx(sheets: Sequence[Sheet]) -> bytes:
    from openpyxl import Workbook

    book = Workbook(write_only=True)
    for sheet in sheets:
        for start in range(0, max(1, len(sheet.rows)), MAX_ROWS - 1):
            page = book.create_sheet(say(f"sheet.{sheet.name}"))
            _fill(page, sheet.headers, sheet.rows[start : start + MAX_ROWS - 1])
    book.save(stream := io.BytesIO())
    return stream.getvalue()


def _fill(page: Any, headers: list[str], rows: Sequence[Sequence[Cell]]) -> None:
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Alignment, Font
    from openpyxl.utils import get_column_letter

    def literal(text: Sequence[str]) -> Any:
        cell = WriteOnlyCell(page, _text(text, "\n")[:MAX_CELL])
        if not isinstance(text, str):
            cell.alignment = Alignment(wrap_text=True, vertical="top")
        cell.data_type = "s"  # openpyxl takes "=1+1" for a formula, and "#N/A" for an error.
        return cell

    for number, column in enumerate(zip(headers, *rows[:200], strict=True), 1):
        widest = max(len(str(cell)) for cell in column) + 3
        width = min(max(widest, WIDTHS[0]), WIDTHS[-1])
        page.column_dimensions[get_column_letter(number)].width = width
    page.freeze_panes = "A2"
    page.auto_filter.ref = f"A1:{get_column_letter(len(headers))}{len(rows) + 1}"
    titles = [literal(header) for header in headers]
    for title in titles:
        title.font = Font(bold=True)
    page.append(titles)
    for row in rows:
        page.append([(literal(c) if c else None) if isinstance(c, Sequence) else c for c in row])
