"""The host is fit to be tested and is the machine that was ordered. Afterwards it is left clean."""

from collections import defaultdict
from math import inf
from typing import Any

from acceptance.checks.host import Host
from acceptance.checks.registry import check, watches
from acceptance.checks.result import Result
from acceptance.config.documents import as_typed
from acceptance.model import Part, Status
from acceptance.parsers import survey

# Firmware and the kernel keep some of the installed memory out of MemTotal.
RESERVED_SHARE = 0.025
RESERVED_GIB = 1
OUR_OWN_CPUS = 1.5
"""What accept and the daemons may take of a small host."""


@check("preflight.host")
def host_is_fit_to_test(host: Host, result: Result) -> None:
    session, settings = survey.session(host.step("host").text), host.settings
    result.versions |= {"kernel": session.kernel, "architecture": session.architecture}
    if session.uid != 0:
        result.lacks("root", "preflight.not_root")
    offset = next(job.clock_offset for job in host.jobs if host.stage in job.stages)
    if abs(offset) > settings["max_clock_seconds"]:
        result.warn("preflight.clock", seconds=round(offset))
    free = session.workdir.free_bytes >> 20
    result.record("workdir_free", free)
    if free < settings["min_free_mb"]:
        needed = settings["min_free_mb"]
        result.error("preflight.no_room", session.workdir.path, free=free, needed=needed)
    result.record("busy_cpus", round(session.busy_cpus, 1))
    if session.busy_cpus > _most_busy(session, settings):
        result.error("preflight.busy", cpus=round(session.busy_cpus))


def _most_busy(session: survey.Session, settings: dict[str, Any]) -> float:
    """Of all the host's CPUs, also in a container: the kernel counts them all."""
    cpus, percent = session.all_cpus or len(session.cpus), settings.get("max_busy_percent", 100)
    relative = max(cpus * percent / 100, OUR_OWN_CPUS * min(cpus, 2) / 2) if percent < 100 else inf
    return min(float(settings["max_busy_cpus"]), relative)


@check("preflight.tools")
def every_tool_is_installed(host: Host, result: Result) -> None:
    found = survey.tools(host.step("tools").text)
    needs = [n for n in host.folder.preview().needs if not any(map(found.get, n.names))]
    stages: dict[tuple[str, ...], dict[str, None]] = defaultdict(dict)
    for need in needs:
        stages[need.names][need.stage] = None
    for names, users in stages.items():
        required = any(need.names == names and not need.optional for need in needs)
        status = Status.ERROR if required else Status.WARN
        result.note(status, "preflight.no_tool", " or ".join(names), stages=", ".join(users))
    if "disks" in host.names("disks") and host.peek("disks"):
        survey.disks(host.step("disks").text)


@check("preflight.machine")
@watches("preflight.machine")
def machine_is_as_ordered(host: Host, result: Result) -> None:
    identity, profile = survey.identity(host.step("identity").text), host.profile
    _record_parts(identity, result)
    gib = identity.memory_bytes / 2**30
    result.record("cpu_threads", identity.threads)
    result.record("memory_total", round(gib, 1))
    model = " ".join(identity.cpu_model.split())
    if profile.cpu.model and as_typed(profile.cpu.model) not in as_typed(model):
        _differs(result, "CPU model", model, profile.cpu.model)
    if profile.cpu.sockets not in (None, identity.sockets):
        _differs(result, "CPU sockets", identity.sockets, profile.cpu.sockets)
    if profile.cpu.threads not in (None, identity.threads):
        _differs(result, "CPU threads", identity.threads, profile.cpu.threads)
    if (wanted := profile.memory.gib) and gib < wanted * (1 - RESERVED_SHARE) - RESERVED_GIB:
        result.fail("preflight.memory_short", found=round(gib), expected=wanted)


def _differs(result: Result, what: str, found: object, expected: object) -> None:
    if found:
        result.fail("preflight.differs", what, found=str(found), expected=str(expected))
    else:
        result.error("preflight.unknown", what, expected=str(expected))


def _record_parts(identity: survey.Identity, result: Result) -> None:
    dmi = defaultdict(str, identity.dmi)
    versions = {"OS": identity.system, "BIOS": dmi["bios_version"]}
    result.versions |= {name: version for name, version in versions.items() if version}
    parts = [
        Part(
            kind="chassis",
            slot="system",
            model=f"{dmi['sys_vendor']} {dmi['product_name']}".strip(),
            serial=dmi["product_serial"] or dmi["chassis_serial"],
        ),
        Part(
            kind="board",
            slot="mainboard",
            model=dmi["board_name"],
            serial=dmi["board_serial"],
            firmware=dmi["bios_version"],
        ),
        *(
            Part(kind="cpu", slot=f"socket {socket}", model=identity.cpu_model)
            for socket in range(identity.sockets or 1)
        ),
    ]
    result.parts += [part for part in parts if part.model or part.serial]


@check("postflight.leftovers")
def nothing_is_left_running(host: Host, result: Result) -> None:
    for pid, name in survey.leftovers(host.step("leftovers").text).items():
        result.error("postflight.leftover", name, pid=pid)
