"""Every accelerator is there, answers its driver, and is free for the tests."""

import re
from collections.abc import Collection, Iterable

from acceptance.checks import registry
from acceptance.checks.host import Host
from acceptance.checks.platform import smoke
from acceptance.checks.registry import ANY_VENDOR, check, watches
from acceptance.checks.result import Result, Unchecked
from acceptance.checks.vendor import Listing, Process, Use, Vendor
from acceptance.model import Limit
from acceptance.parsers import ParseError, sysfs
from acceptance.phrases import phrase


@check("preflight.{kind}s", vendor=ANY_VENDOR)
def devices_are_ready(host: Host, result: Result) -> None:
    vendor = registry.vendor_of(host)
    # A run of other stages alone must not load, and pass, the devices that are left.
    if "devices" not in host.folder.spec.stages:
        with result.attempt():
            every_device_is_there(host, result)
    try:
        uses = vendor.uses(host, f"{vendor.kind}s")
    except (ParseError, Unchecked) as error:
        result.error(f"{vendor.kind}.no_answer", said=str(error) or "its tool did not run")
        raise Unchecked from None
    for use in uses:
        _require_idle(vendor, use, result)
    on_bus(host)


def _require_idle(vendor: Vendor, use: Use, result: Result) -> None:
    used = use.used_mib or 0
    filled = use.total_mib and used > vendor.idle_memory_share * use.total_mib
    if users := _named(process for process in use.processes if process.computes or filled):
        result.error(f"{vendor.kind}.busy", use.label, processes=users)
    elif filled:
        result.error(f"{vendor.kind}.held", use.label, mib=used)


@check("smoke.devices", vendor=ANY_VENDOR, when=smoke.has_tests)
def devices_are_free_for_each_test(host: Host, result: Result) -> None:
    """Whoever else is on them is named, and left alone."""
    for test, given in smoke.placed(host):
        with result.attempt():
            for use in registry.vendor_of(host).uses(host, f"devices-{test.id}"):
                users = _named(process for process in use.processes if process.computes)
                if users and use.index in given:
                    result.warn("smoke.shared", use.label, test=test.id, users=users)


def _named(processes: Iterable[Process]) -> str:
    return ", ".join(f"{process.name or 'a process'} (pid {process.pid})" for process in processes)


@check("devices.count", vendor=ANY_VENDOR)
@watches("devices.count", vendor=ANY_VENDOR)
def every_device_is_there(host: Host, result: Result) -> None:
    vendor, wanted, bus = registry.vendor_of(host), host.accelerator, list[str]()
    with result.attempt():
        bus = on_bus(host)
    try:
        listing = vendor.listing(host) if vendor.listing else _answering(vendor, host)
    except (ParseError, Unchecked):
        # The bus needs no driver. With none at all on it, the profile is likelier to be wrong.
        if 0 < (found := len(bus) * wanted.chips_per_address) < wanted.count:
            counts = {"found": found, "expected": wanted.count}
            result.fail(f"{vendor.kind}.missing", present=", ".join(sorted(bus)), **counts)
        raise
    judge_count(vendor, listing, bus, result)


def _answering(vendor: Vendor, host: Host) -> Listing:
    devices = vendor.devices(host)
    return Listing(len(devices), {device.address for device in devices})


def judge_count(vendor: Vendor, listing: Listing, bus: Collection[str], result: Result) -> None:
    kind, count = vendor.kind, listing.count
    if not (result.profile and (wanted := result.accelerator)):
        result.record(f"{kind}_count", count)
        return
    expected = wanted.count
    limit = Limit(min=expected, max=expected, source=phrase("profile {}", result.profile.name))
    result.record(f"{kind}_count", count, limit=limit)
    if count > expected:
        result.fail(f"{kind}.surplus", found=count, expected=expected)
    elif count < expected:
        unattached = sorted({*bus} - {*listing.addresses})
        for subject in map(vendor.unlisted.format, unattached):
            result.fail(f"{kind}.unattached", subject, found=count, expected=expected)
        if (found := count + len(unattached) * wanted.chips_per_address) < expected:
            present = ", ".join([*(listing.names or sorted(listing.addresses)), *unattached])
            place = "" if unattached else listing.empty
            result.fail(f"{kind}.missing", place, found=found, expected=expected, present=present)


def on_bus(host: Host) -> list[str]:
    """Their addresses, whether or not the driver has taken them."""
    vendor = registry.vendor_of(host)
    files = sysfs.parse(host.step(f"{vendor.kind}-bus", "preflight").text)
    maker = vendor.pci.partition(":")[0]
    return [
        match[2]
        for match, own in files.matching(r"(/sys/bus/pci/devices/([^/]+))/vendor")
        if re.match(maker, f"{files.get(f'{match[1]}/class', '')[2:6]} {own[2:]}")
    ]


def any_found(host: Host) -> bool:
    """Where none was found, preflight and `devices.count` say why, for all the checks."""
    return bool(host.facts.devices)
