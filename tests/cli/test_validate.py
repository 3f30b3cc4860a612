"""`accept validate` on simulated hosts, through the real playbooks."""

import os
import signal
import subprocess
import time

import pytest
from prometheus_client.parser import text_string_to_metric_families

from acceptance.config.credentials import Credentials
from acceptance.config.inventory import vaulted
from acceptance.config.stages import ALWAYS, STAGES
from acceptance.store.run import RunFolder
from acceptance.store.validation import ValidationState
from acceptance.verdict.fleet import Rack
from tests.support.listener import Listener
from tests.support.site import ACCEPT, wait_for

TOKEN = "s3cret0token"
BUSY = [{"kind": "cpus_busy"}]
NARROW = [{"kind": "pcie_narrow", "gpu": 3, "width": 8}]
COMMANDS = {
    f"accept_{name}": f"echo {name} $ACCEPT_HOST >>calls"
    for name in ("before", "after", "on_rejection")
}


def describe(site, stage, faults, **variables):
    site.write("plans/nightly.yml", {"exclude": [s for s in STAGES if s not in (*ALWAYS, stage)]})
    site.simulated(faults, accept_plan="nightly", **COMMANDS, **variables)
    site.env["no_proxy"] = "*"


def started(site, *args):
    with (site.folder / "controller.log").open("w") as log:
        own = {"cwd": site.folder, "env": site.env, "stdout": log, "stderr": log}
        return subprocess.Popen([ACCEPT, "validate", "rack", *args], **own, start_new_session=True)


def calls(site):
    return sorted((site.folder / "calls").read_text().splitlines())


def metrics(site):
    families = text_string_to_metric_families((site.folder / "accept.prom").read_text())
    return {
        (s.name, s.labels.get("host"), s.labels.get("verdict")): s.value
        for family in families
        for s in family.samples
    }


@pytest.mark.slow
def test_a_night_with_a_busy_host_a_bad_one_and_a_controller_that_dies(site):
    options = ["--vault-password-file=vault", "--textfile=accept.prom", "--max-hosts=3"]
    with Listener() as listener:
        describe(site, "pcie", {"busy": BUSY, "bad": NARROW, "good": []})
        site.write("vault", "open sesame\n")
        secret = f"accept_webhooks: [{listener.url}/{TOKEN}]"
        site.write(
            "inventory/group_vars/all.yml", vaulted(secret, Credentials(vault="open sesame"))
        )
        controller = started(site, *options)
        try:
            wait_for(lambda: site.job("bad", "survey") or controller.poll() is not None)
            with ValidationState(site.reports).alone() as alone:
                assert not alone, site.log()
        finally:
            os.killpg(controller.pid, signal.SIGKILL)
            controller.wait()
        assert calls(site) == [
            *("after busy", "before bad", "before busy", "before good"),
            "on_rejection bad",
        ]

        done = site.accept("validate", "rack", "--resume", *options)

        assert done.returncode == 1, done.stderr
        assert listener.changes() == [("bad", "rejected", False), ("bad", "out", False)]
    [watched, run] = RunFolder.all(site.reports)
    assert (watched.spec.hosts, run.spec.hosts) == (["bad"], ["bad", "good"])
    assert calls(site) == [
        *("after busy", "after good", "before bad", "before busy", "before good"),
        "on_rejection bad",
    ]
    figures = metrics(site)
    assert figures["accept_host_verdict", "bad", "REJECTED"] == 1
    assert figures["accept_host_verdict", "bad", "ACCEPTED"] == 0
    assert figures["accept_host_validated_timestamp_seconds", "good", None] == run.began.timestamp()
    assert figures["accept_host_validated_timestamp_seconds", "busy", None] == 0
    assert figures["accept_validation_success", None, None] == 1
    stored = b"".join(path.read_bytes() for path in site.reports.rglob("*") if path.is_file())
    assert TOKEN not in site.log() + done.stdout + done.stderr + stored.decode(errors="replace")


def test_a_second_validation_does_nothing(site):
    describe(site, "pcie", {"a": []})
    with ValidationState(site.reports).alone():
        done = site.accept("validate", "rack")
    assert done.returncode == 3
    assert "Another validation is going" in done.stderr
    assert not (site.folder / "calls").exists()


def test_people_hear_that_validation_cannot_work(site):
    with Listener() as listener:
        describe(site, "pcie", {"a": []}, accept_webhooks=listener.url)
        done = site.accept("validate", "rack", "--plan=gone", "--textfile=accept.prom")
        [(_, message)] = listener.heard()
    assert done.returncode == 2
    assert message["title"] == "accept: rack (SIMULATED)"
    assert message["message"].startswith("validation failed: There is no plan 'gone'")
    assert metrics(site)["accept_validation_success", None, None] == 0


@pytest.mark.slow
def test_a_busy_host_keeps_its_verdict_and_goes_first_next_time(site):
    def night(**faults):
        describe(site, "pcie", {"a": [], "b": [], "c": []} | faults, **failing)
        done = site.accept("validate", "rack", "--max-hosts=2", "--textfile=calls/not-a-folder")
        assert done.returncode == 0, done.stderr
        assert "delivery to URL" in done.stderr or not faults
        return RunFolder.find(site.reports).spec.hosts

    with Listener() as listener:
        listener.status = 500
        failing = {"accept_webhooks": listener.url, "accept_overdue": 1}
        assert night() == ["a", "b"]
        assert night(a=BUSY) == ["b", "c"]
        assert {host.verdict for host in Rack(site.reports).report().hosts} == {"ACCEPTED"}
        assert night() == ["a", "b"]


@pytest.mark.slow
def test_the_budget_ends_the_load_and_the_host_keeps_its_turn(site):
    describe(site, "burn", {"a": []})
    book = ValidationState(site.reports)
    controller = started(site)
    wait_for(lambda: (job := site.job("a", "soak")) and job.state == "running", 600)
    controller.terminate()
    assert controller.wait() == 3
    assert calls(site) == ["before a"]
    # The time runs out while the next controller is following the four-hour burn.
    book.save_scheduled(book.scheduled().model_copy(update={"deadline": time.time() + 20}))

    done = site.accept("validate", "rack", "--resume")

    assert done.returncode == 3, done.stderr
    assert site.job("a", "soak").state == "stopped"
    assert calls(site) == ["after a", "before a"]
    assert (book.note("a").turn, book.note("a").unclear, book.scheduled()) == ("", {}, None)
