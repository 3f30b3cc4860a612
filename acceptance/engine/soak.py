"""Gives each host that is about to burn its rails and its partners."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from acceptance.checks.platform import burn_ports
from acceptance.pairing import rotation
from acceptance.store.records import Job, Rotation, SoakHost
from acceptance.store.run import HostFolder, RunFolder
from acceptance.verdict import rail_logs


def with_rotation(run: RunFolder, jobs: Mapping[str, Job]) -> dict[str, Job]:
    """A stored rotation holds, since some of its hosts may be burning by it already."""
    due = [run.host(name) for name, job in jobs.items() if "burn" in job.stages]
    due = [host for host in due if burn_ports.loads_rails(host.spec)]
    if not due:
        return dict(jobs)
    groups = stored.groups if (stored := run.rotation()) else []
    placed = {host.name for group in groups for host in group}
    if new := _groups([host for host in due if host.name not in placed]):
        run.save_rotation(Rotation(groups=(groups := groups + new)))
    parts = {host.name: _part(run, group, host) for group in groups for host in group}
    return {
        name: job.model_copy(update={"soak": parts.get(name, {})}) for name, job in jobs.items()
    }


def _groups(hosts: list[HostFolder]) -> list[list[SoakHost]]:
    ends, alike = {}, defaultdict(list)
    for host in hosts:
        if (end := _end(host)).rails:
            spec, settings = host.spec, host.spec.settings
            # The length of a burn sets that of its turns, and perftest's ends must agree.
            same = (settings["burn"]["seconds"], settings["run"]["first_port"], settings["rdma"])
            key = (settings["run"]["rack_limit"], spec.profile.name, repr(same))
            alike[key].append(rotation.Member(spec.name, spec.switch, spec.rack))
            ends[spec.name] = end
    return [
        [ends[name] for name in group]
        for (rack_limit, *_), members in alike.items()
        for group in rotation.groups(members, rack_limit)
    ]


def _end(folder: HostFolder) -> SoakHost:
    """A host whose ports cannot be read has no rails here. Its own checks say why."""
    rails = {}
    with rail_logs.unreported(folder) as host:
        rails = burn_ports.usable_rails(host)
    return SoakHost(name=folder.name, address=folder.spec.address, rails=rails)


def _part(run: RunFolder, group: list[SoakHost], host: SoakHost) -> dict[str, Any]:
    known = {
        own.name: {"name": own.name, "address": own.address, "rails": list(own.rails)}
        for own in group
    }
    cycle = rotation.partners(list(known), host.name)
    # Each reading of the host's clock came late, so the highest is the truest.
    offsets = [job.clock_offset for job in run.host(host.name).jobs() if job.began]
    return host.model_dump() | {
        "group": list(known),
        "partners": [known.get(name or "") for name in cycle] if len(group) > 1 else [],
        "token": run.spec.key,
        "clock_offset": round(max(offsets, default=0), 2),
    }
