"""Each port that the profile expects is Active at its rate and width, and programs can open it."""

from collections import Counter
from collections.abc import Sequence

from acceptance.checks.host import ANY_EXIT, Host
from acceptance.checks.platform import links_evidence, port_errors, rails
from acceptance.checks.platform.rails import Rail
from acceptance.checks.registry import check, saved_output, watches
from acceptance.checks.result import Result
from acceptance.config.profile import Rdma
from acceptance.model import Limit, Part, Status
from acceptance.parsers import ParseError, ibstat, ibv_devinfo, mlxlink, sysfs
from acceptance.parsers.rdma_ports import Port
from acceptance.phrases import listed, phrase
from acceptance.store.output import Output

_LAYERS = {"infiniband": "InfiniBand", "ethernet": "Ethernet"}


@check("links.ports", when=links_evidence.has_host_ports)
def rails_are_up(host: Host, result: Result) -> None:
    rdma, ports = rails.expected(host), links_evidence.ports(host)
    found = rails.choose(ports, rdma, links_evidence.layout(host))
    _count(found, ports, rdma, result)
    if len(found) < rdma.count == len(host.facts.devices) and not rdma.devices:
        _name_the_gaps(found, host, result)
    for rail in found:
        advice = mlxlink.parse(links_evidence.hearsay(host, "cables", rail)).advice
        _judge_port(rail, rdma, result, advice)
        result.parts.append(
            Part(
                kind="nic",
                slot=rail.label,
                model=rail.model,
                serial=rail.guid,
                firmware=rail.firmware,
            )
        )
    if rdma.rate_gbps is None:
        _compare_rates(found, result)
    if firmware := {rail.firmware for rail in found if rail.firmware}:
        result.versions["HCA firmware"] = ", ".join(sorted(firmware))


@watches("links.ports", when=links_evidence.has_host_ports)
def rails_in_use_are_up(host: Host, result: Result) -> None:
    """A card that a pod or a virtual machine has taken is not to be seen from the host."""
    rdma, found = rails.expected(host), rails.of(host)
    if len(found) < rdma.count:
        result.warn("watch.rails_unseen", found=len(found), expected=rdma.count)
    for rail in found:
        # With some gone, a spare port that has no cable may have been taken for a rail.
        if len(found) >= rdma.count or rdma.devices or rail.beside_gpu:
            _judge_port(rail, rdma, result)
        port_errors.record_totals(rail, result)


@check("links.verbs", when=links_evidence.has_host_ports)
def programs_can_open_the_rails(host: Host, result: Result) -> None:
    found, said = links_evidence.linked(host), host.step("devinfo", exits=ANY_EXIT).both
    opened = {port.key: port for port in ibv_devinfo.parse(said)}
    closed = [rail.device for rail in found if rail.key not in opened]
    if not links_evidence.has_module(host, "ib_uverbs") and closed:
        result.error("links.no_module", "ib_uverbs")
    elif closed:
        result.error(
            "links.no_verbs", ", ".join(closed), said=ibv_devinfo.trouble(said) or "not listed"
        )
    mtus = {
        r.label: mtu for r in found if r.active and r.key in opened and (mtu := opened[r.key].mtu)
    }
    for label, mtu in mtus.items():
        result.measure("port_mtu", mtu, label)
        if mtu < max(mtus.values()):
            result.warn("links.small_mtu", label, mtu=mtu, usual=max(mtus.values()))


@check(
    "links.modules", when=lambda host: host.profile.has_host_ports and host.settings["load_modules"]
)
def loading_modules_is_on_record(host: Host, result: Result) -> None:
    before, after = sysfs.parse(host.step("modules-before").text), links_evidence.system(host)
    if new := [
        m[1] for m, _ in after.matching(r"/sys/module/(\w+)/initstate") if m[0] not in before
    ]:
        result.warn("links.loaded", modules=", ".join(new))
    host.step("modprobe")


@saved_output("ibstat", "links.ports", signature=r"^\s*CA '[^']+'\s*$|^ibpanic: ")
def saved_ibstat(output: Output, result: Result) -> None:
    listing = ibstat.parse(output.text)
    if listing.panic:
        result.error("links.panic", said=listing.panic)
    judge_saved(listing.ports, result, whole=not listing.panic)


@saved_output(
    "ibv-devinfo", "links.ports", signature=r"^\s*(hca_id:\s+\S+\s*$|No IB devices found)"
)
def saved_devinfo(output: Output, result: Result) -> None:
    if said := ibv_devinfo.trouble(output.text):
        result.error("links.no_verbs", said=said)
    judge_saved(ibv_devinfo.parse(output.text), result, whole=not said)


def judge_saved(ports: Sequence[Port], result: Result, *, whole: bool) -> None:
    if whole and not ports:
        raise ParseError("no RDMA port is listed")
    rdma = result.profile.rdma if result.profile else None
    if rdma and whole:
        found = rails.choose(ports, rdma, rails.Layout())
        _count(found, ports, rdma, result)
        ports = found
    else:
        ports = rails.of_the_fabric(ports) or ports
    any_link = any(port.state != "down" for port in ports)
    for port in ports:
        if port.state == "down" and any_link and not (rdma and whole):
            result.warn("links.maybe_spare", port.label, physical=port.physical or "no link")
        else:
            _judge_port(port, rdma if whole else None, result)
        if port.mtu and port.active:
            result.measure("port_mtu", port.mtu, port.label)
    if not (rdma and rdma.rate_gbps):
        _compare_rates(ports, result)


def _count(found: Sequence[Rail], ports: Sequence[Port], rdma: Rdma, result: Result) -> None:
    result.record("rails", len(found), limit=Limit(min=rdma.count, source="the profile"))
    present = {rail.key for rail in found}
    for device, number in rdma.named_ports:
        if (device, number) not in present:
            result.fail("links.absent", f"{device} port {number}")
    if len(found) < rdma.count and not rdma.devices:
        others = [port.device for port in ports if port.key not in present]
        result.fail(
            "links.too_few",
            found=len(found),
            expected=rdma.count,
            layer=_LAYERS[rdma.link_layer],
            others=", ".join(dict.fromkeys(others)) or "none",
        )


def _name_the_gaps(found: Sequence[Rail], host: Host, result: Result) -> None:
    served = {rail.gpu for rail in found if rail.beside_gpu}
    if served and len(served) == len(found):
        for gpu in host.facts.devices:
            if gpu not in served:
                result.fail("links.gap", phrase("the card beside {}", gpu.label))


def _judge_port(port: Port, rdma: Rdma | None, result: Result, advice: str = "") -> None:
    subject = port.label
    if rdma and port.link_layer != rdma.link_layer:
        actual, wanted = (_LAYERS.get(side.link_layer, "unknown") for side in (port, rdma))
        result.fail("links.wrong_layer", subject, actual=actual, expected=wanted)
    if port.state == "down":
        detail = listed(filter(None, (port.physical, advice))) or "no link"
        result.fail("links.down", subject, physical=detail)
        return
    if port.state in ("init", "armed"):
        result.error("links.no_manager", subject)
    elif not port.active:
        result.fail("links.down", subject, physical=port.state)
    # A link trains before any manager sees it, so its rate is known already.
    rate, width = (rdma.rate_gbps, rdma.width) if rdma else (None, None)
    for metric, value, least in (("port_rate", port.rate, rate), ("port_width", port.width, width)):
        if value is not None:
            limit = Limit(min=least, source="the profile") if least else None
            result.record(metric, value, port.label, limit=limit)
            if least and value < least:
                result.fail("links.degraded", subject, metric=metric, value=value, expected=least)
    # Fewer lanes lower the rate, so a rate that is judged speaks for the width.
    if (port.rate is None) if rate else (width and port.width is None):
        result.error("links.not_shown", subject, what="rate" if rate else "width")


def _compare_rates(ports: Sequence[Port], result: Result) -> None:
    """With no rate to expect, a port should still match most ports of its kind."""
    rates = {port: port.rate for port in ports if port.rate and port.state != "down"}
    for port, rate in rates.items():
        kind = port.link_layer, port.model
        alike = Counter(r for other, r in rates.items() if (other.link_layer, other.model) == kind)
        usual = max(alike, key=lambda r: (alike[r], r))
        if rate < usual:
            status = Status.FAIL if result.in_run else Status.WARN
            result.note(status, "links.odd_rate", port.label, rate=rate, usual=usual)
