"""`accept run --failed`: only what is not passing, with passing hosts lent as partners.

A replaced part voids stages that had passed, and shows only in the new preflight. So the run
begins with every stage, and is narrowed once preflight is in.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from acceptance.checks.platform import burn_ports
from acceptance.config.stages import ALWAYS, STAGES
from acceptance.pairing import rotation
from acceptance.store.records import HostSpec
from acceptance.verdict import rules
from acceptance.verdict.fleet import Rack

LEAST_PARTNERS = 3
"""Two to show what a good pair is, and one for a lone suspect."""


def choose(rack: Rack, hosts: Sequence[HostSpec], lendable: Sequence[HostSpec]) -> list[HostSpec]:
    """Those of `hosts` that are not accepted, and partners for them."""
    passing = {name for name, stages in rack.to_repeat.items() if not stages}
    suspects = [host for host in hosts if host.name not in passing]
    partners = []
    for profile, alike in _by_profile(suspects).items():
        switches = {host.switch for host in alike}
        good = [h for h in _by_profile(lendable)[profile] if h.name in passing]
        good.sort(key=lambda host: host.switch not in switches)
        shared = _multi_node(alike) | ({"burn"} if any(map(_loads_rails, alike)) else set())
        good = [_only(host, shared).model_copy(update={"borrowed": True}) for host in good]
        usual = max(LEAST_PARTNERS, len(alike)) if shared else 0
        # Under a rack limit, only those of another rack may be able to burn with a suspect.
        burning = _burn_partners(rack, alike + good, [_due(rack, host) for host in alike])
        partners += good[:usual] + [host for host in good[usual:] if host.name in burning]
    return suspects + partners


def narrow(rack: Rack, hosts: Sequence[HostSpec]) -> list[HostSpec]:
    narrowed = {}
    for alike in _by_profile(hosts).values():
        due = [_due(rack, host) for host in alike]
        # A multi-node stage that any host repeats needs all the others, lent or failing.
        multi_node, burning = _multi_node(due), _burn_partners(rack, alike, due)
        for host, own in zip(alike, due, strict=True):
            as_partner = ["burn"] if host.name in burning else []
            narrowed[host.name] = _only(host, [*own.asked, *multi_node, *as_partner])
    return [narrowed[host.name] for host in hosts]


def _due(rack: Rack, host: HostSpec) -> HostSpec:
    """With only the stages that it has to repeat for its own sake."""
    return _only(host, [] if host.borrowed else rack.to_repeat.get(host.name, host.asked))


def _multi_node(hosts: Iterable[HostSpec]) -> set[str]:
    return {stage for host in hosts for stage in host.stages if STAGES[stage].multi_node}


def _loads_rails(host: HostSpec) -> bool:
    return "burn" in host.stages and burn_ports.loads_rails(host)


def _burn_partners(rack: Rack, hosts: Sequence[HostSpec], due: Sequence[HostSpec]) -> set[str]:
    """The fewest of `hosts` that must burn too, so that each that is due has its partners."""
    wanted = {host.name: _partners_wanted(rack, host.name) for host in due if _loads_rails(host)}
    members = [rotation.Member(host.name, host.switch, host.rack) for host in hosts]
    limit = hosts[0].settings["run"]["rack_limit"]
    sound = {name for name in wanted if _may_be_loaded(rack, name)}

    def lacking(lent: set[str]) -> int:
        burning = [member for member in members if member.name in wanted or member.name in lent]
        count = 0
        for group in rotation.groups(burning, limit):
            able = {name for name in group if name in sound or name in lent}
            count += sum(max(0, wanted.get(name, 0) - len(able - {name})) for name in group)
        return count

    lent = set[str]()
    least = lacking(lent)
    for host in sorted(hosts, key=lambda host: not host.borrowed):
        if not least or host.name in wanted or not _loads_rails(host):
            continue
        if (fewer := lacking(lent | {host.name})) < least and _may_be_loaded(rack, host.name):
            lent, least = lent | {host.name}, fewer
    return lent


def _partners_wanted(rack: Rack, name: str) -> int:
    """One loads its rails. It takes more to tell whose fault a slow rail is."""
    if not (standing := rack.standing(name)):
        return 1
    report = standing.report
    doubted = {defect.check for defect in report.defects if not defect.fixed_in}
    doubted |= {check.check for check in report.checks if not rules.is_settled(check)}
    return LEAST_PARTNERS if doubted.intersection(burn_ports.CHECKS) else 1


def _may_be_loaded(rack: Rack, name: str) -> bool:
    """As far as is known, by its standing and by the preflight of a run that is under way."""
    checks = list(standing.report.checks) if (standing := rack.standing(name)) else []
    if not (run := rack.newest).results().finished and name in run.spec.hosts:
        checks += run.host(name).results().checks
    return not rules.blocker(checks, loads=True, fail_fast=False)


def _only(host: HostSpec, stages: Iterable[str]) -> HostSpec:
    kept = {*stages, *ALWAYS}
    asked, own = (
        [stage for stage in listed if stage in kept] for listed in (host.asked, host.stages)
    )
    return host.model_copy(update={"asked": asked, "stages": own})


def _by_profile(hosts: Iterable[HostSpec]) -> Mapping[str, list[HostSpec]]:
    alike = defaultdict(list)
    for host in hosts:
        alike[host.profile.name].append(host)
    return alike
