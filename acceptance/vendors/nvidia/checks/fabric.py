"""Behind NVSwitches, CUDA works only once the fabric manager has registered each GPU."""

from collections.abc import Sequence

from acceptance.checks.accelerator.presence import any_found
from acceptance.checks.host import ANY_EXIT, Host
from acceptance.checks.registry import check, watches
from acceptance.checks.result import Result
from acceptance.model import Status
from acceptance.parsers import systemctl
from acceptance.vendors.nvidia.checks import survey
from acceptance.vendors.nvidia.parsers import nvidia_smi_xml
from acceptance.vendors.nvidia.parsers.nvidia_smi_xml import Gpu

HEALTHY = {"bandwidth": "Full", "route_unhealthy": "False", "incorrect_configuration": "None"}
RECOVERIES = ("route_recovery_in_progress", "access_timeout_recovery")


def _has_switches(host: Host) -> bool:
    """A guest's GPUs register too, with a fabric manager that it cannot see."""
    if not any_found(host):
        return False
    return host.accelerator.fabric_manager or any(g.fabric.state for g in survey.answering(host))


@check("devices.fabric", vendor="nvidia", when=_has_switches)
def fabric_is_up(host: Host, result: Result) -> None:
    gpus = survey.answering(host)
    judge_registration(gpus, result)
    if not host.accelerator.fabric_manager:
        return
    name = host.settings["fabric_manager_unit"]
    unit = systemctl.parse(host.step("fabric-manager").text)
    if unit.state != "active":
        state = unit.state if unit.installed else "not installed"
        # An A100 does not say. The GPUs of a virtual machine may be served by its hypervisor.
        if all(gpu.fabric.state == "Completed" for gpu in gpus):
            result.warn("fabric.managed_elsewhere", name, state=state)
        else:
            result.error("fabric.manager_down", name, state=state)
    elif unit.at_boot == "disabled":
        result.warn("fabric.not_at_boot", name, unit=name)


@watches("devices.fabric", vendor="nvidia", when=_has_switches)
def gpus_are_registered(host: Host, result: Result) -> None:
    judge_registration(survey.answering(host), result)


def judge_registration(gpus: Sequence[Gpu], result: Result) -> None:
    if waiting := [gpu for gpu in gpus if gpu.fabric.state not in ("Completed", "")]:
        subject = "GPU " + ", ".join(str(gpu.index) for gpu in waiting)
        result.error("fabric.unregistered", subject, state=waiting[0].fabric.state)
    for gpu in gpus:
        fabric = gpu.fabric
        if fabric.state == "Completed" and fabric.status != "Success":
            result.fail("fabric.refused", gpu.label, said=fabric.status or "no status")
        _judge_health(gpu, result)


def _judge_health(gpu: Gpu, result: Result) -> None:
    """Drivers before R580 give the conditions without a summary."""
    summary, conditions = gpu.fabric.health, gpu.fabric.conditions
    faults = [
        f"{tag}: {conditions[tag]}" for tag, ok in HEALTHY.items() if conditions.get(tag, ok) != ok
    ]
    if conditions.get("partition_assigned") == "False" and gpu.fabric.domain:
        faults.append("partition_assigned: False")
    if faults or summary not in ("Healthy", ""):
        status = Status.FAIL if faults or summary == "Unhealthy" else Status.WARN
        code = "domain.unhealthy" if gpu.fabric.domain else "fabric.unhealthy"
        result.note(status, code, gpu.label, said=", ".join(filter(None, (summary, *faults))))
    if recovering := [tag for tag in RECOVERIES if conditions.get(tag) == "True"]:
        status = Status.WARN if summary == "Healthy" else Status.ERROR
        result.note(status, "fabric.recovering", gpu.label, said=", ".join(recovering))


@check("postflight.fabric", vendor="nvidia", when=_has_switches)
def fabric_is_no_worse(host: Host, result: Result) -> None:
    """A GPU that no longer answers is `postflight.gpus`'s to report."""
    before = {gpu.address: gpu.fabric for gpu in survey.answering(host)}
    now = nvidia_smi_xml.parse(host.step("gpus", exits=ANY_EXIT).both).gpus
    changed = [gpu for gpu in now if not gpu.dead and before.get(gpu.address) != gpu.fabric]
    judge_registration(changed, result)
    for gpu in (gpu for gpu in changed if gpu.address in before):
        if (then := before[gpu.address].domain) not in (gpu.fabric.domain, ""):
            result.error("domain.changed", gpu.label, found=gpu.fabric.domain or "N/A", then=then)
