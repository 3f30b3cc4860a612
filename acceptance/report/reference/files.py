"""The plans and the profiles that a site can name."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

from acceptance.config import SHIPPED, documents
from acceptance.model import UsageError
from acceptance.report.reference.entry import Entry
from acceptance.report.wording import say

T = TypeVar("T")


class File(NamedTuple, Generic[T]):
    name: str
    loaded: T | None
    """None if it has a mistake, which `description` then tells."""
    description: str
    path: str
    """Empty for a shipped one."""

    def entry(self, facts: dict[str, str | list[str]]) -> Entry:
        group = say("explain.own" if self.path else "explain.shipped")
        return Entry(self.name, self.description, facts | {"file": self.path}, group)


def of(
    kind: str, load: Callable[[str, Sequence[Path]], T], near: Sequence[Path]
) -> Iterator[File[T]]:
    """The site's own come first. One with a mistake hides no other."""
    paths = {name: documents.find(kind, name, near) for name in documents.names(kind, near)}
    own = {n: str(p) for n, p in paths.items() if p.resolve().parent != _shipped(kind)}
    for name in sorted(paths, key=lambda name: (name not in own, name)):
        try:
            loaded, document = load(name, near), documents.read(paths[name])
        except UsageError as error:
            yield File(name, None, str(error), own.get(name, ""))
            continue
        parent = document.get("extends")
        said = document.get("description") or (parent and say("explain.extends", name=parent))
        yield File(name, loaded, str(said or ""), own.get(name, ""))


def _shipped(kind: str) -> Path:
    return (SHIPPED / f"{kind}s").resolve()
