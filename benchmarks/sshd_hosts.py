"""Many hosts behind one real sshd, in a network namespace of their own. Needs root.

Their tools replay what a simulated 8x H100 host printed, so that judging has real work to do,
while the hosts take little of the CPU that they share with the controller.
"""

import os
import shlex
import subprocess
import sys
import sysconfig
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import yaml

from acceptance.sim import rack

BIN = Path(sysconfig.get_path("scripts"))
INSPECTION = "bmc,devices,pcie,links"
SSHD_CONFIG = """
Port 2222
ListenAddress 0.0.0.0
HostKey {folder}/host_key
AuthorizedKeysFile {folder}/key.pub
StrictModes no
UsePAM no
PidFile none
MaxStartups 1000
SetEnv HOME={folder}/home TMPDIR={folder}/home
Subsystem sftp internal-sftp
"""
SSH_CONFIG = """
Port 2222
IdentityFile {folder}/key
UserKnownHostsFile {folder}/known_hosts
HostKeyAlias lab
KexAlgorithms curve25519-sha256
Compression yes
ControlMaster auto
ControlPersist 60s
ControlPath {folder}/sockets/%C
"""
RECORDER = """#!/bin/sh
call={tape}/$(printf %03d $(ls {tape} | wc -l))
mkdir $call; printf '%s\\0' {name} "$@" >$call/argv
{real} "$@" >$call/out; status=$?
cat $call/out; exit $status
"""
# Hosts with the same serials would be taken for one host, so each puts its address into them.
PLAYER = r"""#!/bin/sh
case "$*" in
{cases}
*) exit 64;;
esac
case $0 in *nvidia-smi|*accept-read) ;; *) exec cat $out;; esac
IFS=' .'; set -- $SSH_CONNECTION; own=$((1000 * $8 + $9))
LC_ALL=C exec sed -E "s/GPU-..../GPU-$own/; /serial/s/([\t>])([A-Z-]*)[0-9]{{4}}/\1\2$own/" $out
"""


class Cost(NamedTuple):
    wall: float
    cpu: float
    """Of the command and its children. OpenSSH's shared connections leave that family."""


@dataclass
class Hosts:
    folder: Path
    calls: list[list[str]]
    """The tool calls of one inspection, with preflight and postflight."""

    @property
    def ssh_config(self) -> Path:
        return self.folder / "ssh_config"

    def inventory(self, count: int, **variables: object) -> Path:
        hosts = {
            name: {"accept_workdir": str(self.folder / "work" / name)} for name in addresses(count)
        }
        common = {
            "accept_profile": "h100-sxm-8",
            "accept_plan": "demo",
            "accept_tool_path": str(self.folder / "tools"),
            "ansible_ssh_common_args": f"-F {self.ssh_config}",
            "ansible_python_interpreter": "/usr/bin/python3",
        }
        path = self.folder / f"fleet{count}.yml"
        path.write_text(yaml.safe_dump({"all": {"vars": common | variables, "hosts": hosts}}))
        return path

    def hang_up(self) -> None:
        """So that no contestant finds connections open."""
        for socket in (self.folder / "sockets").iterdir():
            subprocess.run(["ssh", "-S", socket, "-O", "exit", "any"], capture_output=True)


def addresses(count: int) -> list[str]:
    return [f"127.0.{1 + n // 250}.{1 + n % 250}" for n in range(count)]


def timed(argv: Sequence[object], folder: Path, **env: str) -> tuple[Cost, str]:
    began, before = time.monotonic(), os.times()
    done = subprocess.run(
        list(map(str, argv)),
        cwd=folder,
        env=os.environ | env,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
    )
    if done.returncode:
        sys.exit(f"{argv[0]} exited {done.returncode}:\n{done.stdout[-3000:]}{done.stderr[-3000:]}")
    return Cost(time.monotonic() - began, sum(os.times()[2:4]) - sum(before[2:4])), done.stdout


def enter_namespace() -> None:
    if "ACCEPT_BENCHMARK_NAMESPACE" not in os.environ:
        os.environ["ACCEPT_BENCHMARK_NAMESPACE"] = "1"
        os.execvp("unshare", ["unshare", "--net", sys.executable, *sys.argv])
    subprocess.run(["ip", "link", "set", "lo", "up"], check=True)


@contextmanager
def started(*command: str) -> Iterator[Hosts]:
    """Their tools answer what that `accept` command asks of `model.yml`, or an inspection."""
    enter_namespace()
    with tempfile.TemporaryDirectory(prefix="bench") as scratch:
        folder = Path(scratch)
        _write_ssh_files(folder)
        hosts = Hosts(folder, _record(folder, command))
        Path("/run/sshd").mkdir(exist_ok=True)
        with subprocess.Popen(["/usr/sbin/sshd", "-D", "-f", folder / "sshd_config"]) as sshd:
            try:
                time.sleep(1)
                yield hosts
            finally:
                hosts.hang_up()
                sshd.terminate()


def _write_ssh_files(folder: Path) -> None:
    for name in ("home", "sockets"):
        (folder / name).mkdir()
    for key in ("host_key", "key"):
        keygen = ["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", folder / key]
        subprocess.run(keygen, check=True)
    (folder / "known_hosts").write_text(f"lab {(folder / 'host_key.pub').read_text()}")
    (folder / "sshd_config").write_text(SSHD_CONFIG.format(folder=folder))
    (folder / "ssh_config").write_text(SSH_CONFIG.format(folder=folder))


def _record(folder: Path, command: Sequence[str]) -> list[list[str]]:
    """Inspect one simulated host, and leave tools in `folder` that say the same."""
    tape, recorders = folder / "tape", folder / "recorders"
    tape.mkdir()
    machine = {"hardware": "hgx-h100"}
    for real in rack.install(folder / "machine", "model", machine).iterdir():
        _script(recorders / real.name, RECORDER.format(tape=tape, name=real.name, real=real))
    model = {
        "accept_profile": "h100-sxm-8",
        "accept_tool_path": str(recorders),
        "accept_simulate": machine,
        "ansible_connection": "local",
    }
    (folder / "model.yml").write_text(yaml.safe_dump({"all": {"hosts": {"model": model}}}))
    timed([BIN / "accept", *(command or ("run", "-i", "model.yml", "--stage", INSPECTION))], folder)
    calls, answers = [], defaultdict(list)
    for call in sorted(tape.iterdir()):
        name, *args = (call / "argv").read_text().split("\0")[:-1]
        answers[name].append(f"{shlex.quote(' '.join(args))}) out={call}/out;;")
        calls.append([str(folder / "tools" / name), *args])
    for name, cases in answers.items():
        _script(folder / "tools" / name, PLAYER.format(cases="\n".join(cases)))
    return calls


def _script(path: Path, text: str) -> None:
    path.parent.mkdir(exist_ok=True)
    path.write_text(text)
    path.chmod(0o755)
