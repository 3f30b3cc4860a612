"""Stage settings: the roles' variables, as plans, inventories and `--set` give them."""

import difflib
import operator
import re
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Annotated, Any

from pydantic import Field, TypeAdapter, ValidationError

from acceptance.config import roles, stages
from acceptance.config.documents import suggest
from acceptance.config.roles import Option
from acceptance.model import UsageError

Settings = dict[str, dict[str, Any]]
"""By section (a stage, or `run`), then by key."""

_UNIT_SECONDS = {"d": 86400, "h": 3600, "m": 60, "s": 1, "": 1}
_SPAN = re.compile(r"\s*(?<!\d)(\d{1,9}(?:\.\d+)?)\s*(d(?:ays?)?|h(?:ours?|rs?)?|m(?:in(?:ute)?s?)?|s(?:ec(?:ond)?s?)?|$)")  # fmt: skip # noqa: E501
_TYPES = {"int": int, "float": float, "bool": bool}
_ONLY_OURS = re.compile(r"(burn|collective|diag|integrity|p2p|preflight)_")
"""An inventory may well have a `cluster_name` or a `bmc_ip` of its own, but none of these."""


def defaults() -> Settings:
    return {
        section: {key: option.default for key, option in roles.options(section).items()}
        for section in ("run", *stages.STAGES)
    }


def is_duration(key: str) -> bool:
    return key.endswith("seconds")


def parse_seconds(text: str) -> int:
    """`90`, `90s`, `10 min`, `1.5h` or `1h30m`."""
    if _SPAN.sub("", text.lower()).strip() or not text.strip():
        raise ValueError("expected a duration such as 90, 10m or 4h")
    return round(sum(float(n) * _UNIT_SECONDS[unit[:1]] for n, unit in _SPAN.findall(text.lower())))


def validated(given: Mapping[str, Any], where: object) -> Settings:
    """`given` with aliases resolved and each value in its setting's type."""
    settings: Settings = {}
    for word, values in given.items():
        sections = ["run"] if word == "run" else stages.select([str(word)], where)
        if not sections or not isinstance(values, Mapping):
            raise UsageError(f"{where}: '{word}' must be a stage that holds `key: value` lines")
        section = sections[0]
        known = roles.options(section)
        for written, value in values.items():
            key = str(written).strip().lower().replace("-", "_")
            if key not in known:
                hint = suggest(key, known) if known else f"{section} has no settings."
                raise UsageError(f"{where}: unknown setting '{section}.{written}'. {hint}")
            try:
                settings.setdefault(section, {})[key] = _parsed(key, known[key], value)
            except ValueError as error:
                raise UsageError(f"{where}: {section}.{key} is '{value}': {error}") from None
    return settings


def from_assignments(assignments: Iterable[str]) -> Settings:
    given: Settings = {}
    for assignment in assignments:
        if not (match := re.fullmatch(r"\s*([\w-]+)\.([\w-]+)\s*=(.*)", assignment, re.DOTALL)):
            raise UsageError(f"--set {assignment}: write STAGE.KEY=VALUE, as in burn.seconds=6h")
        given.setdefault(match[1], {})[match[2]] = match[3].strip()
    return validated(given, "--set")


def from_variables(variables: Mapping[str, Any], where: object) -> Settings:
    """`variables` are those of an inventory for which `is_role_variable` holds."""
    given: Settings = {}
    for name, value in variables.items():
        role, _, key = name.partition("_")
        if name not in _variable_names():
            own = [known for known in _variable_names() if known.startswith(f"{role}_")]
            hint = suggest(name, _resembling(name) or own or _variable_names())
            raise UsageError(f"{where}: unknown variable '{name}'. {hint}")
        given.setdefault(role, {})[key] = value
    return validated(given, where)


@cache
def is_role_variable(name: str) -> bool:
    """Or is meant to be one: a misspelt setting must not be passed over in silence."""
    role, _, key = name.lower().partition("_")
    mistaken = role in stages.STAGES and key.startswith("steps")
    return mistaken or bool(_ONLY_OURS.match(name.lower()) or _resembling(name))


def _resembling(name: str) -> list[str]:
    name = name.lower().replace("-", "_")
    for stage in stages.STAGES.values():
        for alias in stage.aliases:
            name = re.sub(f"^{alias}_", f"{stage.name}_", name)
    return difflib.get_close_matches(name, _variable_names(), n=1, cutoff=0.9)


@cache
def _variable_names() -> list[str]:
    return [f"{section}_{key}" for section, values in defaults().items() for key in values]


def require_heeded(assigned: Settings, running: Iterable[str]) -> None:
    heeding = {"run", *(name for s in running for name in (s, *stages.STAGES[s].repeats))}
    for section, values in assigned.items():
        for key in values:
            if heeding.isdisjoint([section, *roles.options(section)[key].context.also_for]):
                raise UsageError(
                    f"--set {section}.{key}: the stage {section} is not in this run. "
                    "Add it with --stage, or leave the setting out."
                )


def overlay(*layers: Settings) -> Settings:
    result: Settings = {}
    for layer in layers:
        for section, values in layer.items():
            result[section] = result.get(section, {}) | values
    return result


def differences(base: Settings, changed: Settings) -> dict[str, str]:
    return {
        f"{section}.{key}": ",".join(map(str, value)) if isinstance(value, list) else str(value)
        for section, values in changed.items()
        for key, value in values.items()
        if base[section][key] != value
    }


def lack(stage: str, values: Mapping[str, Any]) -> str:
    """What a stage needs and has not got, with the remedy. Empty if it can run."""
    options = roles.options(stage).items()
    wanted = {key: option.context.required for key, option in options if option.context.required}
    if not wanted or any(values[key] for key in wanted):
        return ""
    if remedy := roles.options(stage)[first := next(iter(wanted))].context.remedy:
        return f"The stage {stage} needs {wanted[first]}. {remedy}"
    what = " or ".join(f"{stage}.{key} ({meaning})" for key, meaning in wanted.items())
    return (
        f"The stage {stage} needs {what}. Give it in the plan or with "
        f"--set {stage}.{first}=..., or leave the stage out with --skip {stage}."
    )


def unconfigured(stage: str, values: Mapping[str, Any]) -> bool:
    """It tests the site's own software, and the site has given it no setting at all."""
    usual = {key: option.default for key, option in roles.options(stage).items()}
    untouched = all(values.get(key, default) == default for key, default in usual.items())
    return untouched and bool(lack(stage, usual))


def weaker(section: str, used: Settings, wanted: Settings) -> dict[str, str]:
    """The settings with which a stage proved less than `wanted` would have."""
    options, own = roles.options(section), used.get(section, {})

    def suffices(key: str, want: Any) -> bool:
        way = options[key].context.stronger if key in options else None
        value = own.get(key, want)
        if isinstance(want, list):
            value, want = set(value), set(want)
        holds = {"higher": operator.ge, "lower": operator.le}.get(way or "", operator.eq)
        return way == "same" or bool(holds(value, want))

    short = {
        key: own[key] for key, want in wanted.get(section, {}).items() if not suffices(key, want)
    }
    return differences(wanted, {section: short})


def _parsed(key: str, option: Option, given: object) -> object:
    if option.type != "list":
        return _single(key, option, given)
    items = given if isinstance(given, list) else str(given).strip("[]").split(",")
    return [_single("", option, item) for item in items if str(item).strip()]


def _single(key: str, option: Option, given: object) -> object:
    if given is None or isinstance(given, list | dict):
        raise ValueError("expected a single value")
    text, context = str(given).strip(), option.context
    if option.choices:
        if matching := [c for c in option.choices if str(c).lower() == text.lower()]:
            return matching[0]
        raise ValueError(f"{suggest(text, map(str, option.choices))} {context.why}".strip())
    if context.pattern and not re.fullmatch(context.pattern, text):
        raise ValueError(f"expected {context.expected}")
    if not (kind := _TYPES.get(option.elements or option.type)):
        return text
    has_units = is_duration(key) and text != str(option.default)
    value = parse_seconds(text) if has_units else text.removesuffix("%").strip()
    bounds = Field(ge=option.least, le=context.max, allow_inf_nan=False)
    limits = Field() if kind is bool else bounds
    try:
        limited: Any = Annotated[kind, limits]
        return TypeAdapter(limited).validate_python(value)
    except ValidationError as error:
        raise ValueError(error.errors()[0]["msg"].replace("Input", "it")) from None
