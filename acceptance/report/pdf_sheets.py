"""Lays a `Paper` out on A4 sheets. Text is only ever drawn: nothing reads it as markup."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from itertools import accumulate, cycle

from reportlab.lib.pagesizes import A4
from reportlab.pdfgen.canvas import Canvas

from acceptance.report import pdf_text
from acceptance.report.curves import Chart
from acceptance.report.paper import Block, Cell, Items, Paper, Section, Table
from acceptance.report.wording import say

MARGIN = 40
WIDTH, TOP, BOTTOM = A4[0] - 2 * MARGIN, A4[1] - 30, 44
SIZE, LEADING, GUTTER = 7.2, 9.2, 5
TIGHT, ROOMY = 1.2, 8
"""Above and below a table's row."""
PICTURE = (430, 196)
"""The size in which a `Chart` is given."""

INK, QUIET, RULE, RED = "#18202b", "#586373", "#dce1e7", "#b3221b"
_TONES = {
    ("#17693c", "#e6f4eb"): "PASS ACCEPTED",
    (RED, "#fcecea"): "FAIL REJECTED expired",
    ("#5e3fa8", "#f0ecfa"): "ERROR INCOMPLETE",
    ("#855700", "#fdf1d2"): "WARN",
    ("#9a4a08", "#ffffff"): "WAIVED in_force",
    ("#2b5d8a", "#e9f1f8"): "UNJUDGED UNTESTED PARTIAL VOID WEAKER",
}
TONES = {tone: colours for colours, tones in _TONES.items() for tone in tones.split()}
"""The ink and the tint of each, as on the pages."""
PENS = ("#2166ac", "#e08214", "#1b9e77", "#c2549d", "#56b4e9", "#7f5a2a", "#6a51a3", "#444c56")

Stroke = Callable[[Canvas], None]


def draw(paper: Paper, canvas: Canvas) -> None:
    layout = _Layout(paper)
    for section in paper.sections:
        layout.section(section)
    for number, strokes in enumerate(layout.sheets, 1):
        for stroke in strokes:
            stroke(canvas)
        count = f"{number} / {len(layout.sheets)}"
        [footer, *_] = pdf_text.lines(Cell(paper.footer), WIDTH - 50, SIZE)
        _text(canvas, MARGIN, 26, "".join(run.text for run in footer), QUIET)
        _text(canvas, MARGIN + WIDTH, 26, count, QUIET, anchor=1)
        canvas.showPage()


class _Layout:
    """Puts off the drawing, since each sheet says how many there are."""

    def __init__(self, paper: Paper) -> None:
        self._paper = paper
        self.sheets: list[list[Stroke]] = []
        self._y = self._first_y = 0.0
        self._turn()

    def section(self, section: Section) -> None:
        """One that must be whole is tried where it is, and begun again if it spills over."""
        self._need(60)
        count, strokes, y = len(self.sheets), len(self.sheets[-1]), self._y
        self._section(section)
        if section.whole and len(self.sheets) > count and y < self._first_y:
            del self.sheets[count:], self.sheets[-1][strokes:]
            self._turn()
            self._section(section)

    def _section(self, section: Section) -> None:
        if section.title:
            self._y -= 22
            self._put(_text, MARGIN, self._y + 4, pdf_text.spelt(section.title), INK, 10, True)
        for block in section.blocks:
            self._block(block)

    def _block(self, block: Block) -> None:
        if isinstance(block, Table):
            self._table(block)
        elif isinstance(block, Items):
            for start in range(0, len(block.cells), block.columns):
                row = block.cells[start : start + block.columns]
                self._row(row, [WIDTH / block.columns] * len(row), 0)
            self._y -= 2.5
        else:
            self._charts(block)

    def _table(self, table: Table) -> None:
        widths = [WIDTH * share / 100 for share in table.widths]
        head = partial(self._row, [Cell(note=name) for name in table.head], widths, TIGHT)
        for row in table.rows:
            padding = ROOMY if table.roomy else TIGHT
            turned = self._need(_height(row, widths) * LEADING + 2 * padding)
            if table.head and (turned or row is table.rows[0]):
                head()
            self._row(row, widths, padding)
        self._y -= 2.5

    def _row(self, cells: Sequence[Cell], widths: Sequence[float], padding: float) -> None:
        """Cell by cell, so that a search finds a whole sentence. With padding, it is ruled."""
        self._y -= padding
        done, height = 0, _height(cells, widths)
        while done < height:
            self._need(LEADING)
            count = min(height - done, max(1, int((self._y - BOTTOM) / LEADING)))
            for cell, width, left in zip(
                cells, widths, accumulate([MARGIN, *widths]), strict=False
            ):
                lines = pdf_text.lines(cell, width - GUTTER, SIZE)[done : done + count]
                self._put(_cell, left, self._y + 2.2, lines, cell.tone)
            self._y -= count * LEADING
            done += count
        self._y -= padding
        if padding:
            self._put(_rule, MARGIN, MARGIN + WIDTH, self._y, QUIET if padding == ROOMY else RULE)

    def _charts(self, charts: Sequence[Chart]) -> None:
        each = WIDTH / 2
        scale, keys = (each - GUTTER) / PICTURE[0], list(map(_key, charts))
        self._row([Cell(c.title, c.unit, "strong") for c in charts], [each] * len(charts), 0)
        self._need(PICTURE[1] * scale)
        for place, chart in enumerate(charts):
            self._put(_chart, MARGIN + place * each, self._y, scale, chart)
        self._y -= PICTURE[1] * scale
        self._row(keys, [each] * len(charts), 0)

    def _need(self, height: float) -> bool:
        """Whether that took a new sheet."""
        if turn := self._y - height < BOTTOM and self._y < self._first_y:
            self._turn()
        return turn

    def _turn(self) -> None:
        self.sheets.append([])
        paper, self._y = self._paper, TOP
        if paper.warning:
            self._y -= 14
            warning = pdf_text.spelt(paper.warning)
            self._put(_box, self._y, 14, "#ffd84d", "#ffd84d")
            self._put(_text, MARGIN + WIDTH / 2, self._y + 4, warning, "#2b2200", 8, True, 0.5)
        self._y -= 31
        self._put(_band, self._y, paper)
        self._y = self._first_y = self._y - 6

    def _put(self, stroke: Callable[..., None], *arguments: object) -> None:
        self.sheets[-1].append(lambda canvas: stroke(canvas, *arguments))


def _height(cells: Sequence[Cell], widths: Sequence[float]) -> int:
    """In lines."""
    pairs = zip(cells, widths, strict=True)
    return max(len(pdf_text.lines(cell, width - GUTTER, SIZE)) for cell, width in pairs)


def _cell(
    canvas: Canvas, left: float, y: float, lines: list[list[pdf_text.Run]], tone: str
) -> None:
    colour = TONES[tone][0] if tone in TONES else INK if tone in ("", "strong") else QUIET
    for line in lines:
        y -= LEADING
        for x, text, is_note in line:
            bold = bool(tone) and not is_note
            _text(canvas, left + x, y, text, QUIET if is_note else colour, bold=bold)


def _text(
    canvas: Canvas,
    x: float,
    y: float,
    text: str,
    colour: str,
    size: float = SIZE,
    bold: bool = False,
    anchor: float = 0,
) -> None:
    """`anchor` is the share of the text that lies left of `x`. The font has no bold of its own."""
    own = canvas.beginText(x - anchor * pdf_text.width(text, size) if anchor else x, y)
    own.setFont(pdf_text.FONT, size)
    own.setTextRenderMode(2 if bold else 0)
    own.textLine(text.rstrip())
    canvas.addLiteral(f"q {_rgb(colour)} rg {_rgb(colour)} RG {size / 28:.2f} w")
    canvas.drawText(own)
    canvas.addLiteral("Q")


@cache
def _rgb(colour: str) -> str:
    return " ".join(f"{level / 255:.2f}" for level in bytes.fromhex(colour[1:]))


def _rule(canvas: Canvas, left: float, right: float, y: float, colour: str) -> None:
    canvas.addLiteral(f"q {_rgb(colour)} RG .5 w {left:.1f} {y:.1f} m {right:.1f} {y:.1f} l S Q")


def _box(canvas: Canvas, y: float, height: float, ink: str, tint: str) -> None:
    place = f"{MARGIN} {y:.1f} {WIDTH:.1f} {height}"
    canvas.addLiteral(f"q {_rgb(ink)} RG {_rgb(tint)} rg 1.5 w {place} re B Q")


def _band(canvas: Canvas, y: float, paper: Paper) -> None:
    """Long names make all of it smaller, so that nothing hides the verdict."""
    verdict, (ink, tint) = paper.verdict, TONES[paper.verdict.tone]
    words = list(map(pdf_text.spelt, (paper.title, paper.subject, verdict.note, verdict.text)))
    sizes = [9.0, 15.0, 9.0, 15.0]
    scale = min(1, (WIDTH - 44) / sum(map(pdf_text.width, words, sizes)))
    sizes = [size * scale for size in sizes]
    widths = list(map(pdf_text.width, words, sizes))
    left, right = MARGIN + 8, MARGIN + WIDTH - 8 - widths[3]
    _box(canvas, y, 27, ink, tint)
    places = (left, left + widths[0] + 6, right - widths[2] - 6, right)
    for x, text, size, bold in zip(places, words, sizes, (False, True) * 2, strict=True):
        _text(canvas, x, y + 8, text, ink, size, bold)


def _key(chart: Chart) -> Cell:
    odd = [line.subject for line in chart.lines if line.odd]
    limit = chart.limit and say("certificate.dashed", limit=chart.limit)
    lines = say("certificate.lines", count=len(chart.lines))
    return Cell(say("mark.item").join(odd), f"{lines} {limit}", "FAIL")


def _chart(canvas: Canvas, left: float, top: float, scale: float, chart: Chart) -> None:
    def label(x: float, y: float, text: str, anchor: float) -> None:
        at = left + x * scale, top - y * scale
        _text(canvas, *at, pdf_text.spelt(text), QUIET, 6, anchor=anchor)

    def trace(points: str, colour: str, style: str) -> None:
        first, *rest = points.replace(",", "\t").split(" ")
        path = f"{first} m {' l '.join(rest)} l S"
        frame = f"{scale:.4f} 0 0 {-scale:.4f} {left:.1f} {top:.1f} cm"
        canvas.addLiteral(f"q {frame} {_rgb(colour)} RG 1 j {style} {path} Q")

    x, y, any_odd = chart.x, chart.y, any(line.odd for line in chart.lines)
    for value, text in y.ticks.items():
        trace(f"{x.start},{y.place(value)} {x.end},{y.place(value)}", RULE, ".8 w")
        label(x.start - 6, y.place(value) + 3.5, text, 1)
    for value, text in x.ticks.items():
        label(x.place(value), y.start + 16, text, 0.5)
    label((x.start + x.end) / 2, y.start + 30, x.title, 0.5)
    for at in chart.limits:
        trace(f"{x.start},{at} {x.end},{at}", INK, "1.2 w [5 4] 0 d")
    for line, pen in zip(sorted(chart.lines, key=lambda line: line.odd), cycle(PENS), strict=False):
        colour = RED if line.odd else "#b9c1cc" if any_odd else pen
        trace(line.points, colour, f"1 J {2.6 if line.odd else 1.3} w")
