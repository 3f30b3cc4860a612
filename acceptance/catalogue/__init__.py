"""What each metric and finding means, as data: a YAML file per topic, a folder per language."""

import re
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple

import yaml
from pydantic import AfterValidator, ConfigDict

from acceptance.language import Language
from acceptance.model import Finding, Record, Status
from acceptance.phrases import Said

Param = str | int | float
_PACKAGE = Path(__file__).parents[1]


class Metric(Record):
    model_config = ConfigDict(extra="forbid")

    title: str
    unit: str
    better: Literal["higher", "lower"] | None = None
    """Set on speed figures, which are not judged unless there is a limit or enough peers."""
    gap: float = 0.1
    """How far a speed must be from its peers' median to stand out, as a share of that median."""
    alike: Literal["devices", "places", "hosts"] = "places"
    """Its peers: every device of like hosts, the same place in each, or each host's one figure."""
    incidental: bool = False
    """A speed that only adds detail to another. A host needs no limit for it to be accepted."""
    causes: str = ""
    action: str = ""
    """With `causes`, the advice for a figure that is outside its limit."""


class _Metrics(dict[str, Metric]):
    """Also a site's own, which are known by their names alone: `site_[min_|max_]NAME`."""

    def __contains__(self, name: object) -> bool:
        return str(name).startswith("site_") or super().__contains__(name)

    def __missing__(self, name: str) -> Metric:
        if not (match := re.fullmatch(r"site_(?:(min|max)_)?(.*)", name)):
            raise KeyError(name)
        title = match[2].replace("_", " ")
        if match[1] == "max":  # Such as a delay, which differs several times over when all is well.
            return Metric(title=title, unit="", better="lower", gap=4)
        return Metric(title=title, unit="", better="higher" if match[1] else None, gap=0.25)


class Advice(Record):
    model_config = ConfigDict(extra="forbid")

    message: str
    causes: str = ""
    action: str
    blocks_load: bool = False
    """As a FAIL or an ERROR, it makes further load unsafe or pointless."""
    lasting: bool = False
    """Wrong data or an uncorrectable error: a later pass does not clear it without a repair."""
    kind: tuple[str, ...] = ()
    """The parameters that tell one fault from another under this code, such as an Xid's number."""
    worse: Mapping[str, Literal["higher", "lower"]] = {}
    """The parameters that say how bad the fault is, and which way each gets worse."""
    outlier: bool = False
    """One look at a speed among its peers. In a run, it is a FAIL only if a retest repeats it."""
    site: bool = False
    """The machine room is at fault, not the host."""
    on_board: Literal["link", "design", "lost"] | None = None
    """Its advice is for a card in a slot. This entry of `modules` has that for a module."""


class ModuleAdvice(Record):
    """For an accelerator that is mounted on a board, as an SXM or OAM module is."""

    causes: str
    action: str


class Words(NamedTuple):
    message: str
    causes: str
    action: str


class Catalogue(Record):
    model_config = ConfigDict(extra="forbid")

    metrics: Annotated[dict[str, Metric], AfterValidator(_Metrics)] = {}
    findings: dict[str, Advice] = {}
    modules: dict[str, ModuleAdvice] = {}

    def words(
        self, code: str, params: Mapping[str, Param], unit: Callable[[str], str] = str
    ) -> Words:
        """The text for `code`, filled with `params`. A metric's own advice comes first."""
        text = self.findings[code]
        if text.on_board and params.get("on_board"):
            text = text.model_copy(update=dict(self.modules[text.on_board]))
        own = self.metrics[str(params["metric"])] if "metric" in params else None
        shown = {"unit": unit(own.unit), **params, "metric": own.title} if own else params
        if own and str(params["metric"]).startswith("site_"):
            text = text.model_copy(update={"action": self.findings["own.said"].action})
            shown = {**shown, "check": own.title}
        return Words(
            text.message.format_map(shown),
            ((own and own.causes) or text.causes).format_map(shown),
            str(params.get("remedy", ""))
            or ((own and own.action) or text.action).format_map(shown),
        )


def entries(language: Language) -> dict[str, dict[str, Any]]:
    """All of a language's topics, as they are written."""
    found: dict[str, dict[str, Any]] = {"metrics": {}, "findings": {}, "modules": {}}
    folders = (_PACKAGE / "catalogue", *sorted(_PACKAGE.glob("vendors/*/messages")))
    for path in (path for folder in folders for path in sorted(folder.glob(f"{language}/*.yml"))):
        for section, own in yaml.load(path.read_bytes(), yaml.CSafeLoader).items():
            found[section] |= own
    return found


@cache
def _english() -> Catalogue:
    return Catalogue.model_validate(entries(Language.EN))


@cache
def _translated(language: Language) -> Catalogue:
    """A translation holds only words. The rest of each entry is the English one's."""
    own = entries(language)
    return Catalogue.model_validate(
        {
            section: {name: entry | own[section].get(name, {}) for name, entry in english.items()}
            for section, english in _english().model_dump().items()
        }
    )


def load(language: Language = Language.EN) -> Catalogue:
    return _english() if language is Language.EN else _translated(language)


def metric(name: str) -> Metric:
    return _english().metrics[name]


def advice(code: str) -> Advice:
    return _english().findings[code]


def finding(status: Status, code: str, subject: str = "", /, **params: Param) -> Finding:
    """The catalogue's text for `code`, filled with `params`."""
    said = _english().words(code, params)._asdict()
    kind = " ".join(str(params.get(key, "")) for key in advice(code).kind if key != "metric")
    phrases = {key: value.phrase for key, value in params.items() if isinstance(value, Said)}
    return Finding(
        code=code, status=status, subject=subject, params=params, phrases=phrases, kind=kind, **said
    )


def is_lasting(found: Finding) -> bool:
    """A fabric's finding is as lasting as the fault that it traces."""
    return advice(str(found.params.get("cause", found.code))).lasting
