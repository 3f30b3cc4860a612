"""The stage `site`: the checks that a site has written, in YAML or in Python."""

import re
import runpy
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

from acceptance.checks.host import ANY_EXIT, Host
from acceptance.checks.registry import Check
from acceptance.checks.result import Result
from acceptance.config.site import Site, SiteCheck
from acceptance.model import Limit, Status
from acceptance.parsers import ParseError
from acceptance.phrases import phrase


@dataclass(frozen=True)
class Evidence:
    """What a site's rule is given. docs/workloads.md describes it."""

    _host: Host
    _name: str

    @property
    def name(self) -> str:
        return self._host.folder.name

    @property
    def variables(self) -> dict[str, object]:
        return dict(self._host.folder.spec.site.variables)

    def output(self, step: str, *, any_exit: bool = False) -> str:
        return self._host.step(step, exits=ANY_EXIT if any_exit else (0,)).text

    def measure(
        self,
        name: str,
        value: float,
        subject: str = "",
        *,
        unit: str = "",
        min: float | None = None,
        max: float | None = None,
        action: str = "",
    ) -> None:
        # The catalogue reads from the name which way the figure gets better.
        side = "" if (min is None) == (max is None) else "min_" if max is None else "max_"
        metric, result = f"site_{side}{name}", self._host.result
        own = None if min is None and max is None else Limit(min=min, max=max, source="checks/")
        result.measure(metric, value, subject, limit=own, unit=unit, remedy=action)

    def fail(self, message: str, subject: str = "", *, action: str = "") -> None:
        self._note(Status.FAIL, message, subject, action)

    def warn(self, message: str, subject: str = "", *, action: str = "") -> None:
        self._note(Status.WARN, message, subject, action)

    def error(self, message: str, subject: str = "", *, action: str = "") -> None:
        self._note(Status.ERROR, message, subject, action)

    def _note(self, status: Status, message: str, subject: str, action: str) -> None:
        own = {"remedy": action} if action else {}
        self._host.result.note(status, "own.said", subject, check=self._name, said=message, **own)


SiteRule = Callable[[Evidence], None]


def rule(function: SiteRule) -> SiteRule:
    """Marks a function as the check `site.ITS_NAME`."""
    vars(function)["is_site_rule"] = True
    return function


def checks_of(site: Site) -> dict[str, list[Check]]:
    rules: list[tuple[str, SiteRule]] = [(c.name, partial(_declared, c)) for c in site.checks]
    rules += [pair for path in site.rules for pair in _rules_in(Path(path))]
    found: dict[str, list[Check]] = {}
    for name, own in rules:
        check = Check(f"site.{name}", partial(_apply, name, own), None, None)
        found.setdefault(check.name, []).append(check)
    return found


def _apply(name: str, own: SiteRule, host: Host, result: Result) -> None:
    own(Evidence(host, name))


@cache
def _rules_in(path: Path) -> list[tuple[str, SiteRule]]:
    """A file that cannot be loaded, or has no rule, is a check that says so."""
    try:
        defined = runpy.run_path(str(path)).items()
        said = "no function in it is marked with @rule"
    except (Exception, SystemExit) as error:
        defined, said = {}.items(), f"{type(error).__name__}: {error}"
    rules = [(name, own) for name, own in defined if getattr(own, "is_site_rule", False)]
    return rules or [(path.stem, lambda evidence: evidence.error(f"{path}: {said}"))]


def _declared(check: SiteCheck, evidence: Evidence) -> None:
    text = evidence.output(check.name)
    if not check.measure or evidence._host.result.findings:  # A failed command's figure is none.
        return
    if not (matches := list(re.finditer(check.measure, text, re.MULTILINE))):
        raise ParseError(
            phrase("nothing in the output of {} matches {}", check.argv[0], check.measure)
        )
    for number, match in enumerate(matches, 1):
        figure = match[2 if match.re.groupindex.get("subject") == 1 else 1]
        subject = match.groupdict().get("subject") or (f"#{number}" if matches[1:] else "")
        try:
            value = float(figure)
        except (TypeError, ValueError):
            raise ParseError(f"{check.name} is {figure}") from None
        limits = check.model_dump(include={"unit", "min", "max", "action"})
        evidence.measure(check.name, value, subject, **limits)
