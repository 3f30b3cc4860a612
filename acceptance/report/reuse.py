"""Takes a host's findings and details, most of the work of its page, from the page as it was."""

import re
from collections.abc import Callable, Iterable
from functools import cache
from hashlib import sha256
from pathlib import Path

from markupsafe import Markup

from acceptance import language
from acceptance.model import HostReport


def sections(
    page: Path, host: HostReport, names: Iterable[str], render: Callable[[str], str]
) -> dict[str, Markup]:
    """The mark covers the text too, so that a page which was edited is made anew."""
    sources = sha256(f"{_version()} {language.current()} {host.model_dump_json()}".encode())
    before = page.read_text("utf-8", "replace") if page.exists() else ""

    def mark(text: str) -> str:
        return sha256(sources.digest() + text.encode(errors="replace")).hexdigest()

    def section(name: str) -> Markup:
        old = re.search(rf"(?s)<!-- {name} (\w+) -->(.*)<!-- end of {name} -->", before)
        text = old[2] if old and old[1] == mark(old[2]) else str(render(name))
        return Markup(f"<!-- {name} {mark(text)} -->{text}<!-- end of {name} -->")

    return {name: section(name) for name in names}


@cache
def _version() -> float:
    """Changes when accept is installed again, or edited."""
    files = (path for path in Path(__file__).parents[1].rglob("*.*") if path.suffix != ".pyc")
    return max(path.stat().st_ctime for path in files)
