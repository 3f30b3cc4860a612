"""Holding, tainting and giving back, against a real API server and under the shipped roles."""

import os
import signal
import subprocess
import time

import pytest

from acceptance.config.credentials import Credentials
from acceptance.config.inventory import load
from acceptance.config.stages import ALWAYS, STAGES
from acceptance.model import UsageError
from acceptance.scheduling import kubectl, kubernetes
from acceptance.scheduling.kubernetes import CONDITION, REJECTED, TESTING
from acceptance.store.validation import ValidationState
from tests.support.kubernetes import PODS, Cluster, container, needs_kubernetes
from tests.support.reservations import PASSED, UNCLEAR, Fleet, rejected
from tests.support.site import ACCEPT, wait_for

pytestmark = needs_kubernetes
NODES = ["n1", "n2", "n3"]
REASON = "accept rack: pcie.narrow: GPU 3: link is x8"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Cluster(tmp_path_factory.mktemp("kubernetes")) as cluster:
        yield cluster


@pytest.fixture
def cluster(server, monkeypatch):
    for name, value in server.env.items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr(kubernetes, "SETTLE_SECONDS", 0)
    server.reset(*NODES)
    return server


def fleet_of(folder, names=NODES, **own):
    return Fleet(folder, names, **{"accept_kubernetes": True, "accept_drain_limit": 2} | own)


@pytest.fixture
def fleet(cluster, tmp_path):
    return fleet_of(tmp_path)


def passed_over(fleet):
    notes = {name: fleet.book.note(name).passed_over for name in fleet.inventory.everyone}
    return {name: why for name, why in notes.items() if why}


def before_the_first_taint(monkeypatch, node, action):
    real, waiting = kubectl.Kubectl.change_taints, [action]

    def late(self, which, wanted):
        if which.name == node and waiting:
            waiting.pop()()
        real(self, which, wanted)

    monkeypatch.setattr(kubectl.Kubectl, "change_taints", late)


def test_a_node_is_free_when_no_unfinished_pod_holds_an_accelerator(cluster, tmp_path, monkeypatch):
    monkeypatch.setattr(kubectl, "PAGE", 9)
    busy = {
        "gpu": {},
        "mig": {"resource": "nvidia.com/mig-1g.10gb"},
        "shared": {"resource": "nvidia.com/gpu.shared"},
        "npu": {"resource": "huawei.com/Ascend910"},
        "starting": {"phase": "Pending"},
        "ending": {},
        "promised": {"nodeName": "", "phase": "Pending"},
        "init": {"resource": "cpu", "initContainers": [container("nvidia.com/gpu", name="init")]},
        "dra": {"resource": "cpu", "resourceClaims": [{"name": "a", "resourceClaimName": "a"}]},
    }
    free = {
        "cpu": {"resource": "cpu"},
        "fuse": {"resource": "example.com/fuse"},
        "none": {"amount": 0},
        "done": {"phase": "Succeeded"},
        "failed": {"phase": "Failed"},
    }
    for name, pod in (busy | free).items():
        cluster.add_node(name)
        cluster.add_pod(name, name, **pod)
    cluster.ask("DELETE", f"{PODS}/ending")
    cluster.set_status("promised", nominatedNodeName="promised")
    fleet = fleet_of(tmp_path, [*busy, *free])

    assert fleet.reservation().take([*busy, *free]) == list(free)

    assert cluster.taints() == {name: [TESTING] for name in free}
    assert passed_over(fleet)["npu"] == "pod default/npu holds huawei.com/Ascend910"


def test_a_pod_that_arrives_between_looking_and_taking_keeps_its_node(cluster, fleet, monkeypatch):
    before_the_first_taint(monkeypatch, "n1", lambda: cluster.add_pod("late", "n1"))
    assert fleet.reservation().take(["n1", "n2"]) == ["n2"]
    assert cluster.taints() == {"n2": [TESTING]}
    assert "deletionTimestamp" not in cluster.ask("GET", f"{PODS}/late")["metadata"]


def test_a_taint_that_arrives_between_looking_and_taking_is_kept(cluster, fleet, monkeypatch):
    before_the_first_taint(monkeypatch, "n1", lambda: cluster.taint("n1", "repair"))
    assert fleet.reservation().take(["n1"]) == []
    assert cluster.taints() == {"n1": ["repair"]}


def test_a_node_that_somebody_took_out_of_service_is_theirs(cluster, tmp_path):
    cluster.change("n1", unschedulable=True)
    cluster.taint("n2", "repair", "NoExecute")
    cluster.taint("n3", TESTING, value="other-rack")
    cluster.add_node("silent", ready="Unknown")
    cluster.add_node("pool")
    for taint in (["nvidia.com/gpu"], ["dedicated"], ["spot", "PreferNoSchedule"]):
        cluster.taint("pool", *taint)
    names, before = [*NODES, "silent", "stranger", "POOL"], cluster.taints()
    fleet = fleet_of(tmp_path, names, accept_kubernetes_usual_taints="a, dedicated=x:NoSchedule")

    assert fleet.night(**dict.fromkeys(names, PASSED)) == ["POOL"]

    assert cluster.taints() == before
    assert {name: why.partition(". ")[0] for name, why in passed_over(fleet).items()} == {
        "n1": "cordoned in Kubernetes",
        "n2": "it has the taint repair",
        "n3": "it has somebody else's taint accept/testing=other-rack",
        "silent": "not Ready in Kubernetes",
        "stranger": "Kubernetes has no node stranger",
    }


def test_a_cordon_that_comes_during_the_test_outlasts_it(cluster, fleet):
    fleet.reservation().take(["n1", "n2"])
    for name in ("n1", "n2"):
        cluster.change(name, unschedulable=True)
    fleet.reservation().give_back({"n1": PASSED, "n2": rejected()})
    assert cluster.ask("GET", "nodes/n1")["spec"] == {"unschedulable": True}
    assert cluster.taints() == {"n2": [REJECTED]}


def test_a_rejected_node_is_tainted_and_says_why_until_it_passes(cluster, tmp_path):
    own = {"accept_kubernetes_node": "n1", "accept_kubernetes_context": "lab"}
    fleet = fleet_of(tmp_path, ["gpu01"], **own)
    for result in (rejected(), UNCLEAR):
        assert fleet.night(gpu01=result) == ["gpu01"]
        assert cluster.taints() == {"n1": [REJECTED]}
    assert cluster.conditions("n1")[CONDITION]["status"] == "True"
    assert cluster.kubectl("describe", "node", "n1").count(REASON) == 2

    fleet.night(gpu01=PASSED)

    assert cluster.taints() == {}
    statuses = {name: own["status"] for name, own in cluster.conditions("n1").items()}
    assert statuses == {"Ready": "True", CONDITION: "False"}
    assert cluster.events() == [
        ("n1", "HardwareRejected", REASON),
        ("n1", "HardwarePassed", "accept rack: passed"),
    ]


def test_busy_nodes_go_out_under_their_pods_within_the_limit(cluster, fleet):
    cluster.add_pod("training", "n3")
    for _ in range(2):
        fleet.watch(n1=rejected(), n2=rejected(), n3=rejected("burn.wrong_results"))
    assert cluster.taints() == {"n1": [REJECTED], "n3": [REJECTED]}
    assert cluster.ask("GET", "nodes/n3")["spec"]["taints"][0]["effect"] == "NoSchedule"
    assert len(cluster.events()) == 2
    assert fleet.night(n3=PASSED) == []
    cluster.set_status("training", phase="Succeeded")
    assert fleet.night(n3=PASSED) == ["n3"]
    assert cluster.taints() == {"n1": [REJECTED]}


def test_a_rejected_host_under_a_wrong_name_is_reported_and_stops_nothing(cluster, tmp_path):
    fleet = fleet_of(tmp_path, ["stranger", "n1"])
    fleet.watch(stranger=rejected(), n1=rejected())
    assert cluster.taints() == {"n1": [REJECTED]}
    assert "Set accept_kubernetes_node" in fleet.book.note("stranger").trouble


def test_what_a_dead_controller_held_is_given_back_whatever_is_on_record(cluster, fleet, tmp_path):
    fleet.reservation().take(NODES)
    cluster.ask("DELETE", "nodes/n3")
    assert not fleet.reservation().lapsed
    cluster.change("n2", taints=None)
    assert fleet.reservation().lapsed
    fleet_of(tmp_path / "no notes", ["n2"]).reservation().give_back({})
    assert cluster.taints() == {}


def test_an_inventory_may_have_any_name_and_nothing_is_tainted_if_it_says_so(cluster, tmp_path):
    fleet = fleet_of(tmp_path, accept_kubernetes_taint=False)
    fleet.book = ValidationState(tmp_path / "机柜 7")
    assert fleet.night(n1=rejected()) == ["n1"]
    assert cluster.taints() == {}


def test_missing_rights_name_the_shipped_roles(cluster, fleet, monkeypatch):
    monkeypatch.setenv("KUBECONFIG", cluster.login("nobody", "nobody")["KUBECONFIG"])
    with pytest.raises(UsageError, match=r"cannot list .* Grant the roles in .*rbac\.yml"):
        fleet.reservation().take(NODES)


@pytest.mark.slow
def test_an_api_server_that_goes_away_loses_no_rejection(cluster, fleet):
    fleet.reservation().take(["n1", "n2"])
    results = {"n1": rejected(), "n2": PASSED}
    cluster.kill("kube-apiserver")
    try:
        with pytest.raises(UsageError, match="refused"):
            fleet.reservation().give_back(results)
        with pytest.raises(UsageError, match="refused"):
            fleet.watch(n3=rejected())
        assert fleet.book.note("n3").trouble.startswith("it may still get jobs")
    finally:
        cluster.start()
    assert cluster.taints() == {"n1": [TESTING], "n2": [TESTING]}
    fleet.reservation().give_back(results)
    assert cluster.taints() == {"n1": [REJECTED], "n3": [REJECTED]}
    assert not fleet.book.note("n3").trouble


def test_two_hosts_cannot_be_one_node(site):
    site.local({"a": {}, "b": {"accept_kubernetes_node": "A"}}, accept_kubernetes=True)
    with pytest.raises(UsageError, match="a and b have the same Kubernetes node"):
        load(site.folder / "inventory/rack.yml", Credentials())


@pytest.mark.slow
def test_the_real_scheduler_places_no_pod_on_a_held_or_rejected_node(cluster, fleet):
    def places():
        return {pod["spec"].get("nodeName") for pod in cluster.ask("GET", PODS)["items"]}

    fleet.watch(n1=rejected())
    fleet.reservation().take(["n2"])
    for number in range(3):
        cluster.add_pod(f"job{number}", "", amount=8, phase="Pending")
    own = [f"--kubeconfig={cluster.admin['KUBECONFIG']}", "--secure-port=0", "--leader-elect=false"]
    cluster.daemon("kube-scheduler", *own)
    try:
        wait_for(lambda: "n3" in places())
        time.sleep(1)
        assert places() == {"n3", None}
        fleet.reservation().give_back({"n2": PASSED})
        wait_for(lambda: places() == {"n2", "n3", None})
    finally:
        cluster.kill("kube-scheduler")


@pytest.mark.slow
def test_a_validation_whose_controller_is_killed_is_finished_by_the_next(cluster, site):
    site.write("plans/nightly.yml", {"exclude": [s for s in STAGES if s not in (*ALWAYS, "pcie")]})
    faults = {"n1": [], "n2": [{"kind": "pcie_narrow", "gpu": 3, "width": 8}], "n3": []}
    site.simulated(faults, accept_plan="nightly", accept_kubernetes=True)
    site.env |= cluster.env
    cluster.add_pod("training", "n1")
    own = {"cwd": site.folder, "env": site.env, "start_new_session": True}
    controller = subprocess.Popen([ACCEPT, "validate", "rack"], **own)
    try:
        wait_for(lambda: site.job("n2", "survey") or controller.poll() is not None)
    finally:
        os.killpg(controller.pid, signal.SIGKILL)
        controller.wait()
    # The watch has rejected n2 already.
    assert cluster.taints() == {"n2": [REJECTED, TESTING], "n3": [TESTING]}

    done = site.accept("validate", "rack", "--resume")

    assert done.returncode == 1, done.stderr
    assert cluster.taints() == {"n2": [REJECTED]}
    assert "link is x8" in cluster.conditions("n2")[CONDITION]["message"]
