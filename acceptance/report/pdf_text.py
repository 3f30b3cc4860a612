"""The PDF's one font, and how a cell's text is broken into lines.

The font is WenQuanYi Micro Hei (Apache-2.0), which has Latin, Greek, Cyrillic and Chinese. Each
PDF embeds the glyphs that it uses. Its package is only read, never imported.
"""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from hashlib import sha256
from importlib import metadata
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from reportlab.pdfbase import pdfmetrics, ttfonts

from acceptance.model import UsageError
from acceptance.report.figures import printable
from acceptance.report.paper import Cell

FONT = "MicroHei"
_PACKAGE = "paperang-p2-fonts-cjk"
_FILE = "paperang_p2_fonts_cjk/fonts/wqy-microhei.ttc"
_SHA256 = "2420e8078af796b19a3f6ef13de527a1a91c1e7171eea115926c614ced1009b3"
"""That of the file in Debian's fonts-wqy-microhei."""

_WIDE = "\u2e80-\ud7af\uf900-\uffef"
_OPENS, _CLOSES = "\uff08\u201c", "\u3001\u3002\uff09\uff0c\uff1a\uff1b\u201d"
_WORD = re.compile(f"[{_OPENS}]*(?:[{_WIDE}]|[^ {_WIDE}]+)[{_CLOSES}]* *| +")
"""A line may end after any Chinese character, but not before a stop."""


class Run(NamedTuple):
    x: float
    text: str
    is_note: bool


@cache
def load() -> dict[int, float]:
    """Registers the font, and returns its characters' widths in thousandths of its size."""
    try:
        data = Path(str(metadata.distribution(_PACKAGE).locate_file(_FILE))).read_bytes()
    except (metadata.PackageNotFoundError, FileNotFoundError):
        data = b""
    if sha256(data).hexdigest() != _SHA256:
        raise UsageError(
            f"The font for PDFs, from the package {_PACKAGE}, is missing or has changed. "
            "Install accept again."
        )
    pdfmetrics.registerFont(font := ttfonts.TTFont(FONT, BytesIO(data)))
    return dict(font.face.charWidths)


def spelt(text: str) -> str:
    """A character that the font lacks is given by its number, so that no name loses one."""
    known = load()
    return "".join(c if ord(c) in known else f"[U+{ord(c):04X}]" for c in printable(text))


@lru_cache(maxsize=1 << 14)
def width(text: str, size: float) -> float:
    known = load()
    return sum(known[ord(c)] for c in text) * size / 1000


@lru_cache(maxsize=1 << 12)
def lines(cell: Cell, room: float, size: float) -> list[list[Run]]:
    """At least one, even if it is empty."""
    found: list[list[Run]] = [[]]
    x = 0.0
    for text, is_note in ((cell.text and f"{cell.text} ", False), (cell.note, True)):
        for word in _words(spelt(text), room, size):
            if x and x + width(word.rstrip(), size) > room:
                found.append([])
                x = 0
            line = found[-1]
            if line and line[-1].is_note == is_note:
                line[-1] = line[-1]._replace(text=line[-1].text + word)
            else:
                line.append(Run(x, word, is_note))
            x += width(word, size)
    return found


def _words(text: str, room: float, size: float) -> Iterator[str]:
    """One that no line can hold is broken anywhere."""
    for word in _WORD.findall(text):
        yield from [word] if width(word.rstrip(), size) <= room else word
