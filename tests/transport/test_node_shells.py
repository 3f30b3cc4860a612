"""Commands that an operator waits for, on real sshd hosts that only an execution node can reach."""

import os
import signal
import subprocess
import sys

import pytest
import yaml
from typer.testing import CliRunner

from acceptance.cli import app_for
from acceptance.model import UsageError
from tests.cli.test_first_contact import table, words
from tests.support.archives import archive
from tests.support.lab import PASSWORD, Lab, needs_lab
from tests.support.site import ACCEPT, Site, wait_for
from tests.transport.test_nodes import callers

STEP = """echo "working on $(hostname)"; touch /var/tmp/begun
until [ -e /var/tmp/go ]; do sleep 0.1; done"""
INTERRUPTED = """
from pathlib import Path
from acceptance.config import login
from acceptance.config.credentials import Credentials
from acceptance.transport import shell

with shell.connect(login.of(Path("inventory/rack.yml"), "one", Credentials())) as host:
    try:
        host.run("touch /var/tmp/asleep; sleep 60")
    except KeyboardInterrupt:
        print(host.run("hostname; od -An -tx1", b"\\x00\\xff").out.split())
"""


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    lab = Lab(Site(tmp_path_factory.mktemp("node")))
    try:
        *hosts, node = lab.add("one", "two", "east")
        (programs := node.disk / "home/.local/bin").mkdir(parents=True)
        (programs / "accept").symlink_to(ACCEPT)
        for host in hosts:
            lab.ip("route", "add", "unreachable", host.address)
        with pytest.raises(subprocess.CalledProcessError):
            lab.ssh(hosts[0], "true")
        lab.node = f"-F {lab.folder}/ssh_config root@{node.address}"
        yield lab
    finally:
        lab.close()


@pytest.fixture
def hall(lab, site):
    site.prefix = lab.site.prefix

    def describe(hosts, **common):
        usual = {"accept_profile": "cpu-only", "accept_plan": "quick", "ansible_user": "root"}
        usual |= {"ansible_ssh_common_args": f"-F {lab.folder}/ssh_config"}
        usual |= {"accept_execution_node": lab.node, "accept_tool_path": site.tools}
        own = {name: {"ansible_host": lab.hosts["one"].address} | hosts[name] for name in hosts}
        site.inventory(own, **usual | common)

    return describe


def logins(host):
    return (host.folder / "sshd.log").read_text().count("Accepted ")


@needs_lab
def test_doctor_asks_through_the_node_and_each_trouble_stays_with_its_host(lab, hall, site):
    hall(
        {
            "one": {"ansible_user": "guarded", "ansible_become_password": PASSWORD},
            "two": {"ansible_user": "guarded", "ansible_host": lab.hosts["two"].address},
            "dead": {"ansible_port": 2222},
            "far": {"accept_execution_node": f"-p 2222 {lab.node}"},
        },
        ansible_become=True,
    )
    before = logins(lab.hosts["east"])

    done = site.accept("doctor", "rack")

    assert {host: (row["login"], row["sudo"]) for host, row in table(done).items()} == {
        "one": ("ok", "ok"),
        "two": ("ok", "ERROR"),
        "dead": ("ERROR", "-"),
        "far": ("ERROR", "-"),
    }
    assert "dead: from execution node root@192.0.2.3: cannot log in as root@" in words(done)
    assert "far: execution node root@192.0.2.3: ssh: connect to host" in words(done)
    assert callers(lab.hosts["one"]) == {lab.hosts["east"].address}
    assert logins(lab.hosts["east"]) == before + 1
    wait_for(lambda: not lab.hosts["east"].is_running("accept"))


@needs_lab
@pytest.mark.slow
def test_init_uses_the_nodes_files_and_enrols_keys_there(lab, hall, site):
    home = lab.hosts["east"].disk / "home"
    (home / "config").write_text(f"IdentityFile {lab.folder}/key\nUserKnownHostsFile /var/tmp/k\n")
    init = ["init", "rack", "--hosts=192.0.2.[1-2]", "--user=ops", f"--execution-node={lab.node}"]
    init += ["--ssh-config=/var/tmp/home/config"]

    refused = site.accept(*init)
    assert words(refused).count("is not in known_hosts") == 2
    assert not (site.folder / "inventory").exists()
    done = site.accept(*init, "--trust-new-keys")

    assert done.returncode == 0, done.stdout + done.stderr
    assert done.stdout.count("Added to /var/tmp/k on execution node root@192.0.2.3: ") == 2
    assert (home.parent / "k").read_text().count("ssh-ed25519") == 2
    written = yaml.safe_load((site.folder / "inventory/rack.yml").read_text())
    assert written["all"]["vars"]["accept_execution_node"] == lab.node
    assert {row["login"] for row in table(site.accept("doctor", "rack")).values()} == {"ok"}


@needs_lab
@pytest.mark.slow
def test_provision_sends_an_archive_of_several_pieces_through_the_node(lab, hall, site):
    hall({"one": {}})
    # Stand-ins, so that no package is wanted, and a place of the host's own for the links.
    for tool in ("stress-ng", "memtester", "fio", "iostat", "iperf3", "smartctl", "nvme"):
        site.tool(tool, "")
    for tool in ("apt-get", "dnf"):
        site.tool(tool, "exit 1")
    inner = f"ssh -F {lab.folder}/ssh_config root@192.0.2.1 mount -t tmpfs own /usr/local/bin"
    lab.ssh(lab.hosts["east"], inner)
    files = {"kit-1/bin/kit-tool": "#!/bin/sh\n", "kit-1/big": "x" * (10 << 20)}
    kit = {os.uname().machine: archive(site.folder / "kit.tar", files)}
    site.write("tools.yml", {"prefix": "/var/tmp/opt", "archives": {"kit": kit}})

    done = site.accept("provision", "rack", "--tools=tools.yml")

    assert done.returncode == 0, done.stdout + done.stderr
    [big] = lab.hosts["one"].disk.glob("opt/kit/**/big")
    assert big.read_text() == files["kit-1/big"]


@needs_lab
@pytest.mark.slow
def test_logs_shows_a_running_step(lab, hall, site):
    hall({"one": {}})
    site.tool("stress-ng", STEP)
    controller = site.start("--stage=cpu", set=["preflight.max_busy_percent=100"])
    try:
        wait_for(lambda: (lab.hosts["one"].disk / "begun").exists() or controller.poll())
        done = site.accept("logs", "rack", "one")
    finally:
        (lab.hosts["one"].disk / "go").touch()
        controller.wait()
    assert "working on one" in done.stdout, done.stderr + site.log()


@needs_lab
@pytest.mark.slow
def test_after_ctrl_c_the_host_can_still_be_told_to_stop(lab, hall, site):
    hall({"one": {}})
    with subprocess.Popen(
        [*site.prefix, sys.executable, "-c", INTERRUPTED],
        cwd=site.folder,
        stdout=subprocess.PIPE,
        text=True,
        start_new_session=True,
    ) as user:
        wait_for(lambda: (lab.hosts["one"].disk / "asleep").exists() or user.poll())
        os.killpg(user.pid, signal.SIGINT)
        assert user.communicate(timeout=30)[0] == "['one', '00', 'ff']\n"


@pytest.mark.parametrize(
    ("option", "said"),
    [
        ("--execution-node=", "not what follows `ssh`"),
        ("--execution-node=ops@node -v", "not what follows `ssh`"),
        ("--key=absent", "--key: the file absent does not exist"),
    ],
)
def test_init_refuses_a_way_in_that_cannot_work(site, monkeypatch, option, said):
    monkeypatch.chdir(site.folder)
    with pytest.raises(UsageError, match=said):
        CliRunner().invoke(
            app_for("init"), ["init", "rack", "--hosts=gpu1", option], catch_exceptions=False
        )
