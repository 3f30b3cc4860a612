"""Which finding explains which, by `causes.yml` and by the parts that they name."""

import re
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path

import yaml
from pydantic import ConfigDict

from acceptance.model import Finding, Record, Status
from acceptance.verdict import absent
from acceptance.verdict.parts import addresses

_ANOTHER_PART = re.compile(r"(port \d+ of|the card beside) ")
"""These give an accelerator's address, and mean something beside it."""
_NO_PART = re.compile(r"NICs|NVLink|all_\w+|alltoall|reduce\w*|broadcast")
"""The subject says which test it was."""
_NUMBERED = re.compile(r"(?i)\b(nvme\d+|psu\d+(?![^\W_])|fan\d+(?=_[FR]\b|\b))")
"""A drive has namespaces, a supply several sensors, and a fan two rotors."""


class Fault(Record):
    model_config = ConfigDict(extra="forbid")

    causes: tuple[str, ...]
    explains: tuple[str, ...] = ()
    of_host: tuple[str, ...] = ()


@dataclass(frozen=True)
class Sign:
    """A finding, as far as it matters for the grouping."""

    finding: Finding
    name: str
    part: str
    """The same for all of a part's names. Empty for the host."""
    fault: Fault | None
    rank: tuple[int, int]
    """The deepest cause has the lowest."""

    @classmethod
    def of(cls, finding: Finding) -> "Sign":
        # A search among hosts quotes what its trials showed.
        shown = finding.quotes if finding.code == "fabric.host" and finding.quotes else finding
        name = shown.code
        if "metric" in shown.params and not _entry(name)[0]:
            name = str(shown.params["metric"])
        return cls(finding, name, _part(finding), *_entry(name))

    @property
    def ends(self) -> list[str]:
        """Of a path from one device to another."""
        return found if len(found := addresses(self.part)) == 2 else []

    @property
    def is_a_count(self) -> bool:
        """It says that accelerators are missing, and may not know which."""
        return self.name in absent.CODES

    def explains(self, other: "Sign") -> bool:
        """Whether the other is of a different kind, and follows from this one."""
        if not self.fault:
            return False
        if other.is_a_count and other.name not in self.fault.of_host:
            present = addresses(str(other.finding.params.get("present", "")))
            is_absent = bool(present and addresses(self.part)) and self.part not in present
            return is_absent and self.fault is other.fault
        if not other.part:
            return _matches(other.name, self.fault.of_host)
        below = addresses(self.finding.subject.partition(" above ")[2])
        related = other.part in (self.part, *below) or self.part in other.ends
        return related and _matches(other.name, self.fault.explains)

    def repeats(self, other: "Sign") -> bool:
        """Whether both are the same fault of one part. An ERROR never repeats a FAIL."""
        own, theirs = self.finding, other.finding
        if (own.status is Status.FAIL) != (theirs.status is Status.FAIL):
            return False
        if self.part != other.part and self.part not in other.ends:
            return False
        if self.fault:
            return self.fault is other.fault
        if self.part and own.status is not Status.FAIL:
            return own.status is theirs.status  # Whatever kept this part from being tested.
        return self.name == other.name and (bool(self.part) or own.kind == theirs.kind)


@cache
def table() -> dict[str, Fault]:
    written = yaml.load(Path(__file__).with_suffix(".yml").read_bytes(), yaml.CSafeLoader)
    return {name: Fault.model_validate(entry) for name, entry in written.items()}


@cache
def _entry(name: str) -> tuple[Fault | None, tuple[int, int]]:
    for number, fault in enumerate(table().values()):
        for place, pattern in enumerate(fault.causes):
            if fnmatchcase(name, pattern):
                return fault, (number, place)
    return None, (len(table()), 0)


@cache
def _matches(name: str, patterns: tuple[str, ...]) -> bool:
    return any(fnmatchcase(name, pattern) for pattern in patterns)


def _part(finding: Finding) -> str:
    if finding.code == "tool.missing":
        return str(finding.params.get("tool", finding.subject))
    if _NO_PART.fullmatch(finding.subject):
        return ""
    name = finding.subject.partition(" above ")[0]
    if len(found := addresses(name)) == 1:
        beside = _ANOTHER_PART.match(name)
        return f"{beside[0]}{found[0]}" if beside else found[0]
    return numbered[0].lower() if (numbered := _NUMBERED.search(name)) else name
