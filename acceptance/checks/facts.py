"""What later steps need to know of a host, from preflight's evidence.

Whatever cannot be read is left out here, and reported by preflight's checks.
"""

from collections.abc import Sequence
from dataclasses import asdict
from itertools import groupby

from acceptance.checks import registry
from acceptance.checks.host import Host
from acceptance.checks.judge import contained
from acceptance.checks.result import Result
from acceptance.parsers import nvme, survey
from acceptance.store.records import Device, Facts, Folder, Job, NumaNode
from acceptance.store.run import HostFolder


def facts_of(folder: HostFolder, jobs: Sequence[Job]) -> Facts:
    unreported = Result(folder.spec.profile, in_run=True)
    host, facts = Host(folder, jobs, Facts(), "preflight", unreported), Facts()
    with contained(unreported):
        identity = survey.identity(host.step("identity").text)
        facts = Facts(virtual=identity.virtual, container=identity.container)
        facts = _of_machine(survey.session(host.step("host").text), identity)
    with contained(unreported):
        if host.profile.vendor:
            devices = [_placed(d, identity) for d in registry.vendor_of(host).devices(host)]
            facts = facts.model_copy(update={"devices": devices})
    with contained(unreported):
        found = survey.tools(host.step("tools").text)
        facts = facts.model_copy(update={"tools": {k: path for k, path in found.items() if path}})
    with contained(unreported):
        drives = (drive for drive in nvme.drives(host.step("nvme").text) if drive.readable)
        unused = [{"name": d.name, "path": d.path, "cpus": d.cpus} for d in drives]
        facts = facts.model_copy(update={"unused_drives": unused})
    with contained(unreported):
        scanned = enumerate(survey.disks(host.step("disks").text))
        disks = [{"index": str(index), **asdict(disk)} for index, disk in scanned]
        return facts.model_copy(update={"disks": disks})
    return facts


def _of_machine(session: survey.Session, identity: survey.Identity) -> Facts:
    room = identity.available_bytes if session.cgroup_room is None else session.cgroup_room
    usable = {node: sorted(node.cpus.intersection(session.cpus)) for node in identity.nodes}
    return Facts(
        root=session.uid == 0,
        virtual=identity.virtual,
        container=identity.container,
        cpu_count=len(session.cpus),
        memory_bytes=identity.memory_bytes,
        available_bytes=min(identity.available_bytes, room),
        numa=[
            NumaNode(
                node=node.number,
                cpus=_cpu_list(cpus),
                cpu_count=len(cpus),
                memory_bytes=node.memory_bytes,
            )
            for node, cpus in usable.items()
        ],
        folders=[
            Folder(index=index, **asdict(place))
            for index, place in enumerate(session.folders or [session.workdir])
        ],
    )


def _placed(device: Device, identity: survey.Identity) -> Device:
    folder = f"/sys/bus/pci/devices/{device.address}"
    node = identity.files.get(f"{folder}/numa_node", "-1")
    cpus = identity.files.get(f"{folder}/local_cpulist", "")
    return device.model_copy(update={"numa": int(node) if node.isdigit() else None, "cpus": cpus})


def _cpu_list(cpus: Sequence[int]) -> str:
    runs = ([cpu for _, cpu in run] for _, run in groupby(enumerate(cpus), lambda p: p[1] - p[0]))
    return ",".join(f"{run[0]}-{run[-1]}" for run in runs)
