"""Stages, with their checks and settings, and the plans that set those."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from acceptance.checks import multi_node, registry
from acceptance.config import plan, roles, settings, site
from acceptance.config.stages import STAGES
from acceptance.model import UsageError
from acceptance.report.reference import files
from acceptance.report.reference.entry import Entry, by_value, written
from acceptance.report.wording import aside, joined, labelled, say

_SPELLINGS = "Ascend BMC C2C CPU CUDA DIMM GPU GPUDirect HCCS IMEX NPU NUMA NVIDIA PCIe RoCE"
_SPELT = {f"{w.lower()}{s}": f"{w}{s}" for w in _SPELLINGS.split() for s in ("", "s")}
_BETWEEN_HOSTS = {
    "preflight.sameness": "hosts_of_one_profile_are_alike_and_share_no_serial",
    "links.cabling": "each_rail_is_cabled_as_planned_and_like_its_peers",
    "burn.rails": "no_rail_or_host_has_a_slow_spell_under_load",
    "postflight.versions": "every_version_that_the_profile_pins_was_seen",
    "postflight.plan": "the_plan_is_an_acceptance_test",
}
"""These have no rule: they are worked out when the hosts' results are put together."""


def stages(near: Sequence[Path]) -> Iterator[Entry]:
    every = list(checks(near))
    for name, stage in STAGES.items():
        needs = stage.needs and say(f"explain.needs_{stage.needs}")
        options = roles.options(name).items()
        yield Entry(
            name,
            roles.summary(name),
            {
                "aliases": joined("item", stage.aliases),
                "needs": aside(needs, _spelt(stage.vendor or "")) if needs else "",
                "checks": [labelled(own.name, own.summary) for own in every if own.group == name],
                "settings": [f"{name}.{key}={written(option.default)}" for key, option in options],
            },
        )


def plans(near: Sequence[Path]) -> Iterator[Entry]:
    for file in files.of("plan", plan.load, near):
        if not (own := file.loaded):
            yield file.entry({})
            continue
        yield file.entry(
            {
                "accepts": say("explain.can_accept" if own.acceptance else "explain.cannot_accept"),
                "excluded": joined("item", own.excluded),
                "settings": [f"{name}={value}" for name, value in _changes(own).items()],
            }
        )


def all_settings(near: Sequence[Path]) -> Iterator[Entry]:
    changes = {f.name: _changes(f.loaded) for f in files.of("plan", plan.load, near) if f.loaded}
    for section in settings.defaults():
        for key, option in roles.options(section).items():
            name, empty = f"{section}.{key}", say("explain.empty")
            in_plans = {p: own[name] or empty for p, own in changes.items() if name in own}
            facts: dict[str, str | list[str]] = {
                "default": written(option.default) or empty,
                "values": _values(key, option),
                "in_plans": by_value(in_plans),
                "also_for": joined("item", option.context.also_for),
            }
            yield Entry(name, option.description, facts, section)


def _changes(own: plan.Plan) -> dict[str, str]:
    """Its departures from the defaults, in the stages that it runs."""
    return {
        f"{section}.{key}": written(own.settings[section][key])
        for section, values in settings.defaults().items()
        if section not in (*own.excluded, "site")
        for key, default in values.items()
        if own.settings[section][key] != default
    }


def _values(key: str, option: roles.Option) -> str:
    one = _single_values(key, option)
    return labelled(say("explain.list"), one) if option.type == "list" else one


def _single_values(key: str, option: roles.Option) -> str:
    kind, context = option.elements or option.type, option.context
    if option.choices or kind == "bool":
        return joined("item", map(written, option.choices or [True, False]))
    if kind == "str":
        return context.expected
    bounds = (
        say("reading.at_least", min=option.least)
        if context.max is None
        else say("reading.range", low=option.least, high=context.max)
    )
    return say("explain.seconds", bounds=bounds) if settings.is_duration(key) else bounds


def checks(near: Sequence[Path]) -> Iterator[Entry]:
    for stage in STAGES:
        for name, rules in sorted(_rules(stage).items()):
            vendors = {vendor for own in rules.values() for vendor in own}
            said = (aside(_sentence(r), _only(own, vendors)) for r, own in rules.items())
            facts = {"vendor": "" if vendors >= set(registry.vendors()) else _only(vendors, set())}
            yield Entry(name, joined("stop", said), facts, stage)
        if stage == "site":
            yield from _site_checks(near)


def _rules(stage: str) -> dict[str, dict[str, set[str]]]:
    """By check and by the name of a rule: the vendors on whose hosts it holds, "" for none."""
    found: dict[str, dict[str, set[str]]] = {}
    for vendor in ("", *registry.vendors()):
        if STAGES[stage].vendor in (None, vendor) and (
            vendor or STAGES[stage].needs != "accelerator"
        ):
            for name, rule in _named_rules(stage, vendor or None):
                found.setdefault(name, {}).setdefault(rule, set()).add(vendor)
    return found


def _named_rules(stage: str, vendor: str | None) -> Iterator[tuple[str, str]]:
    """A rule's name reads as a sentence. One of a watch is told only where a run has none."""
    by_name = registry.checks_of(stage, vendor, watch=True) | registry.checks_of(stage, vendor)
    for name, rules in by_name.items():
        yield from ((name, own.rule.__name__) for own in rules)
    if STAGES[stage].multi_node:
        yield f"{stage}.ready", "the_host_can_take_part"
        yield f"{stage}.pairs", multi_node.of(stage, vendor).rule.__name__
    yield from (entry for entry in _BETWEEN_HOSTS.items() if entry[0].startswith(f"{stage}."))


def _site_checks(near: Sequence[Path]) -> Iterator[Entry]:
    try:
        own = site.find(near).checks
    except UsageError as error:
        yield Entry("site", str(error), group="site")
        return
    for check in own:
        yield Entry(f"site.{check.name}", " ".join(check.argv), {"action": check.action}, "site")


def _only(vendors: set[str], among: set[str]) -> str:
    return "" if vendors == among else joined("item", (_spelt(v) for v in sorted(vendors) if v))


def _sentence(name: str) -> str:
    said = _spelt(name.strip("_").replace("_", " "))
    return said[0].upper() + said[1:]


def _spelt(text: str) -> str:
    return re.sub(r"\w+", lambda word: _SPELT.get(word[0], word[0]), text)
