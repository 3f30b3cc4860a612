"""Text in a terminal's cells, of which a Chinese character takes two."""

import re
import textwrap

_WIDE = "[\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\uff00-\uff60]"
_OPENING = "\uff08"
_CLOSING = "\u3001\u3002\uff09\uff0c\uff1a\uff1b\u201d"
_FILLER = "\0"


class _Wrapper(textwrap.TextWrapper):
    """Chinese has no spaces. A line may end beside any character, but punctuation stays on."""

    wordsep_simple_re = re.compile(
        rf"(\s+|(?:(?<={_FILLER})|(?={_WIDE}))(?<![{_OPENING}]{_FILLER})(?![{_CLOSING}]))"
    )


def width(text: str) -> int:
    return len(_padded(text))


def wrap(text: str, room: int, first: str = "", rest: str = "") -> list[str]:
    """`first` and `rest` are the indents."""
    wrapper = _Wrapper(room, first, rest, break_on_hyphens=False)
    return [line.replace(_FILLER, "") for line in wrapper.wrap(_padded(text))]


def cut(text: str, room: int) -> str:
    """At the end of a word, so that no figure loses digits."""
    return text if width(text) <= room else f"{wrap(text, room - 4)[0]} ..."


def _padded(text: str) -> str:
    return re.sub(_WIDE, lambda wide: wide[0] + _FILLER, text)
