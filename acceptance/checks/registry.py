"""Finds the checks: each registers itself where it is written."""

import importlib
import pkgutil
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from acceptance.checks.host import Host
from acceptance.checks.result import Result
from acceptance.checks.vendor import Vendor
from acceptance.config import vendors as vendor_folders
from acceptance.store.output import Output

Rule = Callable[[Host, Result], None]
SavedRule = Callable[[Output, Result], None]
ANY_VENDOR = "*"


@dataclass(frozen=True)
class Check:
    name: str
    rule: Rule
    vendor: str | None
    when: Callable[[Host], bool] | None


@dataclass(frozen=True)
class Tool:
    name: str
    check: str
    signature: re.Pattern[str]
    rule: SavedRule
    wraps: tuple[str, ...]
    begins: tuple[str, ...]


_checks: list[Check] = []
_watches: list[Check] = []
_tools: dict[str, Tool] = {}


def check(
    name: str, *, vendor: str | None = None, when: Callable[[Host], bool] | None = None
) -> Callable[[Rule], Rule]:
    """Judge evidence as `STAGE.TOPIC`, on hosts of that `vendor` for which `when` holds.

    Rules of one name make one check, the general rule first. `{kind}` in it is the vendor's.
    """
    return _registering(_checks, name, vendor, when)


def watches(
    name: str, *, vendor: str | None = None, when: Callable[[Host], bool] | None = None
) -> Callable[[Rule], Rule]:
    """As `check`, for a host that may be busy. A FAIL closes when a run passes that stage.

    The rule has preflight's first snapshot and the steps of `pcie`, and nothing else.
    """
    return _registering(_watches, name, vendor, when)


def _registering(
    table: list[Check], name: str, vendor: str | None, when: Callable[[Host], bool] | None
) -> Callable[[Rule], Rule]:
    def register(rule: Rule) -> Rule:
        table.append(Check(name, rule, vendor, when))
        return rule

    return register


def saved_output(
    tool: str,
    check: str,
    *,
    signature: str,
    wraps: tuple[str, ...] = (),
    begins: tuple[str, ...] = (),
) -> Callable[[SavedRule], SavedRule]:
    """Judge a file for `accept judge`. The `signature` matches this tool's output and no other.

    It `wraps` the tools whose signatures its output matches too, because it quotes or mimics them.
    A rule that reads only one output names the line that `begins` each, and is given them in turn.
    Of several such patterns, the first that the file has counts.
    """

    def register(rule: SavedRule) -> SavedRule:
        _tools[tool] = Tool(tool, check, re.compile(signature, re.MULTILINE), rule, wraps, begins)
        return rule

    return register


def checks_of(stage: str, vendor: str | None, *, watch: bool = False) -> dict[str, list[Check]]:
    import_all()
    kind, found = vendors()[vendor].kind if vendor else "", dict[str, list[Check]]()
    for own in _watches if watch else _checks:
        if own.name.startswith(f"{stage}.") and own.vendor in (None, vendor, vendor and ANY_VENDOR):
            found.setdefault(own.name.format(kind=kind), []).append(own)
    return {name: sorted(own, key=lambda c: c.vendor == vendor) for name, own in found.items()}


def tools() -> dict[str, Tool]:
    import_all()
    return _tools


@cache
def vendors() -> dict[str, Vendor]:
    modules = {name: f"acceptance.vendors.{name}.vendor" for name in vendor_folders.folders()}
    return {name: importlib.import_module(module).VENDOR for name, module in modules.items()}


def vendor_of(host: Host) -> Vendor:
    return vendors()[host.accelerator.vendor]


@cache
def import_all() -> None:
    package = Path(__file__).parents[1]
    for folder in (package / "checks", *sorted(package.glob("vendors/*/checks"))):
        prefix = ".".join(folder.relative_to(package.parent).parts)
        for module in pkgutil.walk_packages([str(folder)], f"{prefix}."):
            importlib.import_module(module.name)
