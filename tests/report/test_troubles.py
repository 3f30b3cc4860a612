"""Which findings make one faulty part, and how that part is named."""

from fnmatch import filter as matching
from itertools import permutations
from string import Formatter

import pytest

from acceptance import catalogue
from acceptance.model import Change, Defect, FarEnd, Part, Status
from acceptance.report import causes, defect_list, excerpts
from acceptance.report.digest import Fleet
from acceptance.verdict import absent
from tests.report.builders import GPU3, check, fleet, host

GPU4 = "GPU 4 (0000:9a:00.0)"
PORT = "mlx5_3 port 1 (0000:5e:00.0)"
CABLE = f"{PORT} to leaf3 port 7"


def fail(name, subject="", status=Status.FAIL, **given):
    """A finding by its code, or by the metric that is too low."""
    if name in catalogue.load().metrics:
        name, given = "limit.below", {"metric": name, "unit": "GB/s"}
    advice = catalogue.advice(name)
    words = Formatter().parse(advice.message + advice.causes + advice.action)
    usual = {field: 1 for _, field, _, _ in words if field}
    return catalogue.finding(status, name, subject, **usual | given)


def between_hosts(metric, subject=""):
    return fail("fabric.host", subject, cause="limit.below").quoting(fail(metric))


def rejected(*findings, name="a", checks=(), **fields):
    seen = {"stages": ["pcie"], "check": "pcie.main", "first_run": "1", "last_run": "1"}
    defects = [
        Defect(id=found.defect_id(name), finding=found, evidence=[], **seen)
        for found in findings
        if found.status is Status.FAIL
    ]
    return host(name, "REJECTED", *checks, check("pcie", *findings), defects=defects, **fields)


def troubles(result):
    return Fleet(fleet(result)).hosts[0].troubles


NARROW, SLOW_COPY = fail("pcie.narrow", GPU3), fail("h2d_bandwidth", GPU3)
MISSING = fail("gpu.missing", "GPU module 2", found=7, expected=8, present="0000:3b:00.0")
ONE_SHORT = fail("pcie.missing", found=7, expected=8)
XID = fail("xid.memory", GPU3, number=48)
ONE_FAULT = {
    "narrow link": [NARROW, SLOW_COPY, fail("d2h_bandwidth", GPU3)],
    "missing GPU": [MISSING, ONE_SHORT, fail("runtime.too_few", count=7, expected=8)],
    "Xid 48": [XID, fail("gpu.new_ecc_errors", GPU3), fail("gpu.needs_recovery", GPU3)],
    "narrow uplink": [fail("pcie.narrow", f"switch 0000:39:00.0 above {GPU3}"), SLOW_COPY],
    "fallen off": [fail("xid.lost", GPU3), fail("aer.uncorrected", GPU3), ONE_SHORT],
    "gone from the bus": [
        fail("xid.lost", "0000:ba:00.0"),
        fail("gpu.missing", "GPU module 6", found=1, expected=2, present="0000:3b:00.0"),
        ONE_SHORT,
    ],
    "odd weights": sorted(
        (fail("training.odd_weights", f"rank 3 on {GPU3}", case=case) for case in "ab"),
        key=lambda found: found.defect_id("a"),
    ),
    "slow rail": [
        between_hosts("rdma_write_bandwidth", CABLE),
        fail("soak.slow", PORT),
        between_hosts("cluster_all_reduce_busbw"),
    ],
    "fan": [fail("bmc.fan_failed", "FAN4_F (0Ch)"), fail("sel.new_fault", "Fan FAN4_R")],
    "drive": [fail("disk.failing", "/dev/nvme1"), fail("disk_raw_iops", "/dev/nvme1n1")],
    "NVLink": [fail("nvlink.down", GPU3), fail("p2p_nvlink_bandwidth", f"{GPU4} to {GPU3}")],
    "collectives": [fail("nccl.wrong_data", "all_reduce"), fail("nccl.wrong_data", "alltoall")],
}
TWO_FAULTS = {
    "a link and the GPU behind it": [NARROW, fail("burn.wrong_results", GPU3)],
    "a link and slow arithmetic": [NARROW, fail("burn.unsteady", GPU3)],
    "two GPUs": [NARROW, fail("h2d_bandwidth", GPU4)],
    "one GPU missing and another dead": [MISSING, fail("gpu.lost", GPU3)],
    "one GPU dead and two missing": [
        fail("gpu.lost", GPU3),
        fail("pcie.missing", found=6, expected=8),
    ],
    "a missing GPU and a missing fan": [MISSING, fail("bmc.fans_missing")],
    "a lost GPU and a missing disk": [fail("gpu.lost", GPU3), fail("disk.missing")],
    "a lost disk and a missing GPU": [fail("disk.lost", "/dev/nvme1"), ONE_SHORT],
    "a lost GPU and a missing adapter": [fail("gpu.lost", GPU3), fail("links.too_few")],
    "a GPU and the adapter beside it": [XID, fail("links.gap", f"the card beside {GPU3}")],
    "an NPU and its cable": [fail("npu.dead", GPU3), fail("cabling.swapped", f"port 3 of {GPU3}")],
    "a wrong port and a bad cable": [fail("cabling.swapped", CABLE), fail("ports.damaged", CABLE)],
    "two settings of a port": [fail("links.pfc", CABLE), fail("links.ecn", CABLE)],
    "two figures of the host": [fail("cpu_bogo_rate"), fail("memory_in_dimms")],
    "two drives": [fail("disk.failing", "/dev/nvme1"), fail("disk.failing", "/dev/nvme10")],
}


@pytest.mark.parametrize("findings", ONE_FAULT.values(), ids=ONE_FAULT)
def test_symptoms_stand_under_their_cause_in_whatever_order_they_came(findings):
    for order in permutations(findings):
        [trouble], [line] = troubles(own := rejected(*order)), defect_list.defects(fleet(own))
        assert trouble.id == line.id == findings[0].defect_id("a")
        assert len(trouble.others) == len(findings) - 1
        assert {said[:10] for said in line.symptoms} == {f.defect_id("a") for f in findings[1:]}


@pytest.mark.parametrize("findings", TWO_FAULTS.values(), ids=TWO_FAULTS)
def test_independent_faults_each_keep_their_row_and_their_action(findings):
    lines = defect_list.defects(fleet(rejected(*findings)))
    assert {(line.id, line.action) for line in lines} == {
        (found.defect_id("a"), found.action) for found in findings
    }
    assert len(troubles(rejected(*findings))) == 2


def test_a_cause_that_is_gone_does_not_hide_its_open_symptom():
    own = rejected(NARROW, SLOW_COPY)
    own.defects[0] = own.defects[0].model_copy(update={"fixed_in": "2"})
    lines = defect_list.defects(fleet(own))
    assert [(line.state, line.code) for line in lines] == [
        ("open", "limit.below"),
        ("fixed", "pcie.narrow"),
    ]


def test_a_part_and_its_replacement_are_two_rows():
    own = rejected(XID, fail("gpu.ecc_errors", GPU3))
    own.defects[:] = [
        defect.model_copy(update={"part": Part(kind="accelerator", slot=GPU3, serial=serial)})
        for defect, serial in zip(own.defects, ("OLD", "NEW"), strict=True)
    ]
    assert [line.part_serial for line in defect_list.defects(fleet(own))] == ["OLD", "NEW"]


def test_the_serial_of_a_part_that_was_fitted_later_is_not_given_as_the_faulty_ones():
    new = Part(kind="accelerator", slot=GPU3, serial="NEW")
    fitted = Change(run="2", before=None, after=new)
    own = rejected(XID, checks=[check("preflight", parts=[new])], changes=[fitted])
    assert [line.part_serial for line in defect_list.defects(fleet(own))] == [""]


def test_a_row_has_the_seat_the_serials_and_the_switch_port():
    parts = [
        Part(kind="accelerator", slot=GPU3, serial="G3"),
        Part(kind="nic", slot=PORT, serial="N3"),
        Part(kind="cable", slot=CABLE, serial="C3"),
    ]
    end = FarEnd(rail="rail3", label=PORT, switch="0x1", switch_name="leaf3", port="7")
    seats = {"0000:3b:00.0": "module 4", "0000:5e:00.0": "slot 28"}
    known = check("preflight", parts=parts, far_ends=[end], seats=seats)
    switch = fail("pcie.slow", f"switch 0000:39:00.0 above {GPU3}")
    lines = defect_list.defects(
        fleet(rejected(XID, switch, fail("soak.slow", PORT), checks=[known]))
    )
    assert {(own.slot, own.part_serial, own.switch_port, own.cable_serial) for own in lines} == {
        (f"module 4, {GPU3}", "G3", "", ""),
        (switch.subject, "", "", ""),
        (f"slot 28, {PORT}", "N3", "leaf3 port 7", "C3"),
    }


def test_the_sites_own_tests_are_not_the_vendors_but_an_xid_during_one_is():
    own = [fail("smoke.failed", "sum"), fail("own.said"), fail("site_min_mounts")]
    report = fleet(rejected(XID, *own))
    assert [line.code for line in defect_list.defects(report)] == ["xid.memory"]
    assert [(line.owner, line.ids) for line in defect_list.site_problems(report)] == [
        ("site's test", found.defect_id("a")) for found in own
    ]


def gpus(*buses):
    parts = [
        Part(kind="accelerator", slot=f"GPU {n} (0000:{bus}:00.0)", serial=f"S{bus}")
        for n, bus in enumerate(buses)
    ]
    seats = {f"0000:{bus}:00.0": f"module {bus[0]}" for bus in buses}
    return check("preflight", parts=parts, seats=seats)


def lacking(*others, subject="", **fields):
    """The row of a host that has the first and the third of three GPUs."""
    found = fail("gpu.missing", subject, found=2, expected=3, present="0000:1a:00.0, 0000:3a:00.0")
    short = rejected(found, checks=[gpus("1a", "3a")], **fields)
    like = [host(f"like{n}", "ACCEPTED", gpus(*buses)) for n, buses in enumerate(others)]
    [line] = defect_list.defects(fleet(*absent.named([short, *like])))
    return line.slot, line.part_serial


def test_a_missing_gpu_gets_its_place_from_a_like_host_but_never_that_hosts_serial():
    assert lacking(("1a", "2a", "3a"), ("1b", "2b", "3b")) == ("module 2, GPU 0000:2a:00.0", "")


def test_a_missing_gpu_gets_its_serial_from_an_earlier_run_though_the_next_took_its_index():
    _, lost, moved = gpus("1a", "2a", "3a").parts
    changes = [Change(run="1", before=part, after=None) for part in (lost, moved)]
    assert lacking(subject="GPU module 2", changes=changes) == ("module 2, GPU 0000:2a:00.0", "S2a")


@pytest.mark.parametrize("others", [[], [("1a", "2a", "3a"), ("1a", "3a", "4a")]])
def test_a_missing_gpu_is_not_named_by_a_guess(others):
    assert lacking(*others) == ("missing from this list: 0000:1a:00.0, 0000:3a:00.0", "")


def test_every_name_in_the_tables_is_a_finding_or_a_metric():
    known = [*catalogue.load().findings, *catalogue.load().metrics]
    faults = causes.table().values()
    names = [name for own in faults for name in (*own.causes, *own.explains, *own.of_host)]
    assert [name for name in (*names, *excerpts.hints()) if not matching(known, name)] == []
