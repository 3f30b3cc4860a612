"""Holding, draining and resuming, against real slurmctld and slurmd."""

import pytest

from acceptance.scheduling import slurm as product
from tests.support.lab import Lab
from tests.support.reservations import PASSED, UNCLEAR, Fleet, rejected
from tests.support.site import Site, wait_for
from tests.support.slurm import Slurm, needs_slurm

pytestmark = needs_slurm
NODES = ["n1", "n2", "n3"]
REASON = "accept rack: pcie.narrow: GPU 3: link is x8"


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    lab = Lab(Site(tmp_path_factory.mktemp("slurm")))
    try:
        with Slurm(lab, *NODES) as cluster:
            yield cluster
    finally:
        lab.close()


@pytest.fixture
def slurm(cluster, monkeypatch):
    for name, value in cluster.env.items():
        monkeypatch.setenv(name, value)
    yield cluster
    cluster.reset()


@pytest.fixture
def fleet(slurm, tmp_path):
    return Fleet(tmp_path, [*NODES, "stranger"], accept_slurm=True, accept_drain_limit=2)


def by_hand(slurm, node, reason):
    slurm("scontrol", "update", f"NodeName={node}", "State=DRAIN", f"Reason={reason}")


def test_only_idle_nodes_are_taken_and_no_job_starts_until_they_are_back(slurm, fleet):
    slurm.occupy("n1")
    by_hand(slurm, "n2", "fan | noisy")

    assert fleet.reservation().take([*NODES, "stranger"]) == ["n3"]

    assert [fleet.book.note(name).passed_over for name in ("n1", "n2", "stranger")] == [
        "allocated in Slurm",
        "drained in Slurm (fan | noisy)",
        "Slurm has no node stranger. Set accept_slurm_node",
    ]
    job = slurm.submit("n3")
    wait_for(lambda: "ReqNodeNotAvail" in slurm("squeue", "--noheader", "-j", job, "-o%T %r"))
    fleet.reservation().give_back({"n3": PASSED})
    wait_for(lambda: slurm.states()["n3"] == "allocated")
    assert slurm.reasons() == {"n2": "fan | noisy"}


def test_a_job_that_lands_just_before_the_hold_keeps_its_node(slurm, fleet, monkeypatch):
    extend = product.Reservation.extend
    monkeypatch.setattr(
        product.Reservation, "extend", lambda *args: slurm.occupy("n1") and extend(*args)
    )
    assert fleet.reservation().take(["n1", "n2"]) == ["n2"]
    assert "Nodes=n2 " in slurm("scontrol", "show", "reservation")
    fleet.reservation().give_back({})
    assert slurm.states() == {"n1": "allocated", "n2": "idle", "n3": "idle"}


def test_a_node_with_a_reservation_coming_is_passed_over(slurm, fleet):
    times = ["StartTime=now+20minutes", "Duration=60"]
    slurm("scontrol", "create", "ReservationName=theirs", "Nodes=n2", "Users=root", *times)
    assert fleet.night(n1=PASSED, n2=PASSED, n3=PASSED) == ["n1", "n3"]
    assert slurm("scontrol", "show", "reservation").count("ReservationName=") == 1


def test_a_rejected_node_is_drained_until_it_passes(slurm, fleet):
    fleet.night(n1=rejected(), n2=PASSED, n3=UNCLEAR)
    assert slurm.states() == {"n1": "drained", "n2": "idle", "n3": "idle"}
    assert slurm.reasons() == {"n1": REASON}
    assert fleet.night(n1=UNCLEAR) == ["n1"]
    assert slurm.reasons() == {"n1": REASON}
    fleet.night(n1=rejected("cpu.too_hot", '99 °C, "State=DOWN"\n' + "x " * 200))
    assert slurm.reasons()["n1"].startswith(
        "accept rack: cpu.too_hot: GPU 3: 99 °C, 'State=DOWN' x"
    )
    fleet.night(n1=PASSED)
    wait_for(lambda: set(slurm.states().values()) == {"idle"})


def test_a_bad_profile_drains_no_more_than_the_limit(slurm, fleet):
    for _ in range(2):
        fleet.night(**dict.fromkeys(NODES, rejected()))
        assert slurm.states() == {"n1": "drained", "n2": "drained", "n3": "idle"}


def test_a_busy_node_is_drained_under_its_job_and_tested_once_it_is_free(slurm, fleet):
    job = slurm.occupy("n1")
    for _ in range(2):
        fleet.watch(n1=rejected(), n2=PASSED)
        assert fleet.night(n1=PASSED) == []
        assert slurm.states() == {"n1": "draining", "n2": "idle", "n3": "idle"}
        assert slurm.reasons() == {"n1": REASON}
    assert slurm("squeue", "--noheader", "-j", job, "-o%T") == "RUNNING\n"
    slurm("scancel", job)
    wait_for(lambda: slurm.states()["n1"] == "drained")
    assert fleet.night(n1=PASSED) == ["n1"]
    wait_for(lambda: slurm.states()["n1"] == "idle")


def test_nothing_is_drained_if_the_site_says_so(slurm, tmp_path):
    fleet = Fleet(tmp_path, NODES, accept_slurm=True, accept_slurm_drain=False)
    fleet.night(n1=rejected())
    fleet.watch(n2=rejected())
    assert set(slurm.states().values()) == {"idle"}


def test_somebody_elses_drain_is_never_lifted_or_reworded(slurm, fleet):
    fleet.night(n1=rejected())
    by_hand(slurm, "n1", f"{REASON}. RMA 17")
    assert fleet.reservation().take(NODES) == ["n2", "n3"]
    by_hand(slurm, "n2", "moving racks")
    by_hand(slurm, "n3", "firmware")
    fleet.reservation().give_back({"n2": PASSED, "n3": rejected()})
    assert fleet.night(**dict.fromkeys(NODES, PASSED)) == []
    assert slurm.reasons() == {"n1": f"{REASON}. RMA 17", "n2": "moving racks", "n3": "firmware"}


def test_a_node_resumed_by_hand_is_not_drained_again_untested(slurm, fleet):
    fleet.night(n1=rejected())
    slurm("scontrol", "update", "NodeName=n1", "State=RESUME")
    fleet.night(n2=PASSED)
    assert slurm.reasons() == {}


def test_a_node_that_is_opened_for_srun_cannot_slip_into_service(slurm, fleet):
    fleet.night(n1=rejected())
    reservation = fleet.reservation()
    assert reservation.open_drained(reservation.take(["n1", "n2"])) == []
    wait_for(lambda: slurm.states()["n1"] == "reserved")
    assert "Duration=365-" in slurm("scontrol", "show", "reservation")
    fleet.reservation().give_back({})
    assert slurm.reasons() == {"n1": REASON}


def test_a_hold_that_is_gone_is_noticed(slurm, fleet):
    fleet.reservation().take(["n1"])
    assert not fleet.reservation().lapsed
    slurm("scontrol", "delete", "ReservationName=accept-test")
    assert fleet.reservation().lapsed


def test_a_job_left_in_the_hold_does_not_keep_the_nodes(slurm, fleet):
    fleet.reservation().take(["n1"])
    slurm.submit("n1", "--reservation=accept-test")
    wait_for(lambda: "RUNNING" in slurm("squeue", "-o%T"))
    fleet.reservation().give_back({"n1": PASSED})
    wait_for(lambda: slurm.states()["n1"] == "idle")
