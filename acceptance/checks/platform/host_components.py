"""Every run notes the parts and the tuning, so that a change shows whichever stages it has."""

from collections import Counter
from collections.abc import Iterable

from acceptance.checks.host import Host
from acceptance.checks.platform import dimms
from acceptance.checks.registry import check, watches
from acceptance.checks.result import Result
from acceptance.model import Part
from acceptance.parsers import dmidecode, host_components, sysfs


@check("preflight.parts")
@watches("preflight.parts")
def parts_are_known(host: Host, result: Result) -> None:
    files = sysfs.parse(host.step("parts").text)
    disks, ports = host_components.disks(files), host_components.adapters(files)
    result.parts += [
        *(
            Part(kind="disk", slot=d.path, model=d.model, serial=d.serial, firmware=d.firmware)
            for d in disks
        ),
        *(
            Part(kind="nic", slot=p.label, model=p.model, serial=p.guid, firmware=p.firmware)
            for p in ports
        ),
    ]
    result.parts += (memory := _dimms(host))
    versions = {
        "DIMMs": _tally(dimm.model.replace(",", "") for dimm in memory),
        "Disks": _tally(disk.model for disk in disks),
        "Disk firmware": _distinct(disk.firmware for disk in disks),
        "HCA ports": _tally(port.model for port in ports),
        "HCA firmware": _distinct(port.firmware for port in ports),
    }
    result.versions |= {name: text for name, text in versions.items() if text}


@check("preflight.tuning")
def tuning_is_known(host: Host, result: Result) -> None:
    files = sysfs.parse(host.step("tuning").text)
    versions = {
        "mlx5 driver": files.get("/sys/module/mlx5_core/version", ""),
        "MTUs": _tally(host_components.mtus(files)),
        **host_components.limits(files),
        **host_components.sysctls(files),
    }
    result.versions |= {name: text for name, text in versions.items() if text}


def _dimms(host: Host) -> list[Part]:
    """Where dmidecode cannot tell, `memory.dimms` says why."""
    step = None if host.facts.virtual else host.peek("dmidecode")
    return dimms.as_parts(dmidecode.parse(step.text)) if step and step.exit == 0 else []


def _tally(texts: Iterable[str]) -> str:
    counts = Counter(filter(None, texts))
    return ", ".join(f"{count} x {text}" for text, count in sorted(counts.items()))


def _distinct(texts: Iterable[str]) -> str:
    return ", ".join(sorted(set(texts) - {""}))
