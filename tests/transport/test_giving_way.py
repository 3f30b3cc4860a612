"""The host runner beside real processes. A file is the device, and `cat` the driver's list."""

import os
import re
import shutil
import subprocess
import sys
import time

import pytest
import yaml

from acceptance.config import roles
from acceptance.transport.runner import builtin_srun, lookout, processes
from acceptance.verdict import giving_way
from tests.support.site import wait_for
from tests.transport.test_runner import Host, is_alive, script


class WatchedHost(Host):
    def __init__(self, path):
        super().__init__(path)
        self.device, self.listed, self.others = path / "gpu0", path / "listed", []
        self.device.touch()
        self.listed.touch()
        self.key = path.name
        self.lookout = {
            "argv": ["sh", "-c", f"echo >>{path}/calls; cat {self.listed}"],
            "pattern": r"^(\d+)$",
            "devices": re.escape(str(self.device)),
            "services": ["a-monitor-with-a-long-name"],
            "unwatched": [],
        }
        start = self.client.start
        more = {"lookout": self.lookout, "adopts": [f"{self.key}@@trial"]}
        self.client.start = lambda job, work, *rest: start(job, work | more, *rest)
        self.use = f"exec 3<{self.device}; echo $$ >>{self.listed}; exec sleep 60"

    def other(self, text=None, launcher=("sh",), **env):
        """A process that the runner did not start."""
        ready = self.path / f"ready{len(self.others)}"
        text = (text or self.use).replace("exec sleep", f": >{ready}; exec sleep")
        env["PATH"] = os.environ["PATH"]
        self.others.append(
            subprocess.Popen([*launcher, "-c", text], env=env, start_new_session=True)
        )
        wait_for(ready.exists, 30)
        return self.others[-1]

    @property
    def calls(self):
        return len((self.path / "calls").read_text()) if (self.path / "calls").exists() else 0

    @property
    def gave_way_to(self):
        return (seen := giving_way.record(self.job)) and seen.note


@pytest.fixture
def host(tmp_path):
    yield (host := WatchedHost(tmp_path))
    for process in host.others:
        processes.end_session(process.pid)
        process.wait()


def test_a_job_ends_every_load_within_seconds_with_no_controller_and_is_left_alone(host):
    def load(name):
        return script(name, f"echo $$ >{host.path}/{name}; exec sleep 60")

    job = host.start(load("burn") | {"beside": [load("cpus")]}, script("next", "true"))
    wait_for(lambda: (host.path / "burn").exists() and is_alive(host.path / "burn"), 30)
    rank = host.other("exec sleep 60", **{processes.RANK_TAG: f"{host.key}@@trial"})
    stranger, began = host.other(), time.monotonic()
    wait_for(lambda: not (is_alive(host.path / "burn") or is_alive(host.path / "cpus")), 30)
    assert time.monotonic() - began < 10
    ran = host.finish(job)
    assert host.gave_way_to == f"sleep (pid {stranger.pid})"
    assert ran[lookout.STEP].text == f"{stranger.pid}\n"
    assert ran["burn"].record.outcome == "stopped"
    assert "next" not in ran
    assert host.job.cut_short
    assert stranger.poll() is None
    assert rank.poll() is not None


@pytest.mark.parametrize("unwatched", [[], ["cpu"]])
def test_no_load_begins_beside_the_job_of_another_run(host, unwatched):
    host.lookout["unwatched"] = unwatched
    host.other(ACCEPT_JOB=f"{host.key}0@h@load")
    assert list(host.run(script("burn", "true"))) == [lookout.STEP]


def test_a_job_that_made_a_step_fail_at_once_is_still_seen(host):
    job = host.start(
        script("burn", f"echo >{host.path}/on; until [ -s {host.listed} ]; do :; done")
    )
    wait_for((host.path / "on").exists, 30)
    host.other()
    host.finish(job)
    assert host.gave_way_to


def test_nothing_of_ours_and_no_service_is_taken_for_a_job(host):
    monitor = shutil.copy(shutil.which("sh"), host.path / "a-monitor-with-a-long-name")
    host.other(f"sh -c '{host.use}' & wait", [monitor])
    host.other(ACCEPT_JOB=f"{host.key}@@trial")  # As sshd starts it for another host's mpirun.
    host.other(f"env -i PATH=$PATH setsid -w sh -c '{host.use}'; :", ACCEPT_JOB=f"{host.key}@@t")
    member = {"node": "n", "interface": "", "address": "", "ip": "", "env": {}}
    by_slurm = builtin_srun.ranks(
        [member | {"programs": {"sh": "sh"}}], "sh", [f"ACCEPT_JOB={host.key}@@trial"]
    )
    host.other(launcher=by_slurm)
    host.other(f"exec 3<{host.device}; exec sleep 60")  # An exporter, which has no context.
    host.other(f"echo $$ >>{host.listed}; exec sleep 60")  # The same pid in another namespace.
    with host.listed.open("a") as listed:
        listed.write("4194999\n")
    orphan = f"env -i PATH=$PATH sh -c '{host.use}' &"
    all_on = f"until [ $(wc -l <{host.listed}) = 8 ]; do sleep 0.05; done"
    ran = host.run(script("orphans", f"{orphan} setsid {orphan}"), script("burn", all_on))
    assert (host.gave_way_to, ran["burn"].exit) == (None, 0)
    assert host.calls > 1


def test_our_container_is_known_by_its_mount_and_another_is_a_job(host):
    if subprocess.run(["unshare", "--mount", "true"], capture_output=True).returncode:
        pytest.skip("needs root, for a mount namespace")
    (folder := host.path / f"{host.key}@h@earlier").mkdir()
    host.other(f"mount --bind {folder} {folder}; {host.use}", ["unshare", "--mount", "sh"])
    assert host.run(script("burn", "true"))["burn"].exit == 0
    assert host.gave_way_to is None
    stranger = host.other(launcher=["unshare", "--mount", "sh"])
    host.run(script("burn", "true"))
    assert host.gave_way_to == f"sleep (pid {stranger.pid})"


def test_the_driver_is_not_asked_while_only_we_have_a_device_open(host):
    if os.geteuid():
        pytest.skip("needs root, to see everybody's open files")
    host.run(script("burn", host.use, seconds=0.3, time_box=True))
    assert (host.gave_way_to, host.calls) == (None, 0)


@pytest.mark.parametrize("argv", [["no-such-tool"], [sys.executable, "-c", "exit('no driver')"]])
def test_a_tool_that_fails_ends_no_load(host, argv):
    host.lookout["argv"] = argv
    host.other()
    assert list(host.run(script("burn", "true"))) == ["burn"]


def test_the_pids_are_found_in_each_form_of_npu_smis_table():
    own = yaml.safe_load(roles.find("run/vars/ascend.yml").read_text())["run_vendor_lookout"]
    table = """
| 0     910B2               | OK            | 100.0       45                0    / 0             |
| 0                         | 0000:9D:00.0  | 0           0    / 0          3130 / 65536         |
| 0       1                 | 0000:01:00.0  | 0           1500 / 44280                           |
| NPU     Chip              | Process id    | Process name             | Process memory(MB)      |
| 0       1                 | 5001          | python3                  | 17400                   |
| No running processes found in NPU 1                                                            |
| 2       0            | 5002     | worker   | 117                | 7                            |
| 3      | 5003       | worker       | 4096               | NA                      |
"""
    assert re.findall(own["pattern"], table, re.MULTILINE) == ["5001", "5002", "5003"]
