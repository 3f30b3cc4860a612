"""A document for print, with every word settled. The page and the PDF only lay it out."""

from collections.abc import Sequence
from dataclasses import dataclass

from acceptance.report.curves import Chart


@dataclass(frozen=True)
class Cell:
    text: str = ""
    note: str = ""
    """Follows the text, more quietly."""
    tone: str = ""
    """A state or a verdict, whose colour the text takes, or `strong`. Either makes it bold."""
    anchor: str = ""
    """Where it leads on a screen."""


@dataclass(frozen=True)
class Table:
    widths: Sequence[int]
    """In percent."""
    rows: Sequence[Sequence[Cell]]
    head: Sequence[str] = ()
    roomy: bool = False
    """Its rows are high enough to sign in."""


@dataclass(frozen=True)
class Items:
    """Cells in reading order. In one column they are paragraphs."""

    cells: Sequence[Cell]
    columns: int = 1


Block = Table | Items | Sequence[Chart]


@dataclass(frozen=True)
class Section:
    name: str
    title: str
    blocks: Sequence[Block]
    whole: bool = False
    """It is not to be split between sheets."""


@dataclass(frozen=True)
class Paper:
    title: str
    subject: str
    verdict: Cell
    """With `subject` and `warning`, it heads every sheet."""
    warning: str
    """That nothing real was tested, if so."""
    footer: str
    sections: Sequence[Section]


def section(name: str, title: str, *blocks: Block, whole: bool = False) -> list[Section]:
    """None at all where there is nothing to put in it."""
    filled = [block for block in blocks if _contents(block)]
    return [Section(name, title, filled, whole)] if filled else []


def _contents(block: Block) -> Sequence[object]:
    if isinstance(block, Table):
        return block.rows
    return block.cells if isinstance(block, Items) else block
