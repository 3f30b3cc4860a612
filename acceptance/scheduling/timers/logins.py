"""Tries the hosts' logins as a timer will: through Ansible, with no agent and no terminal.

Ansible reads its environment when it is imported, so this module is run as a process of its own.
"""

import getpass
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path

from acceptance.config import inventory
from acceptance.config.credentials import Credentials
from acceptance.engine.controller import connections_to
from acceptance.model import UsageError
from acceptance.transport.connections import Connection
from acceptance.transport.launch import one_line
from acceptance.transport.protocol import HostError

FORKS = 50
_ECHO = "accept-was-here"
_REMEDIES = {
    r"(Missing|Incorrect) \w+ password|password is required|privilege escalation prompt": (
        "A timer cannot type the password that sudo asks for. Put it into the inventory as "
        "ansible_become_password, encrypted with `ansible-vault encrypt_string`, and give "
        "--vault-password-file. Or give this user NOPASSWD in sudoers."
    ),
    r"sudoers|not allowed to execute|must have a tty|sudo: (command )?not found": (
        "Let this user run any command with sudo, and without requiretty."
    ),
    r"Permission denied \(|Invalid/incorrect|Too many authentication failures|sshpass program": (
        "A timer has no SSH agent, and cannot type a password. Name a key file that has no "
        "passphrase in ansible_ssh_private_key_file or ~/.ssh/config. Or put ansible_password "
        "into the Vault, and give --vault-password-file."
    ),
    r"Host key verification failed|Host Key checking is enabled": (
        "The host key is unknown or has changed. `accept doctor` shows which, and adds new keys "
        "with --trust-new-keys."
    ),
    r"execution node .*(Install the same accept|accept.?: No such file)": (
        "Install this version of accept on the node, on PATH or in ~/.local/bin."
    ),
}


def remedy(said: str) -> str:
    """For a refusal that will be the same every night. Empty for trouble that may pass."""
    return next((text for pattern, text in _REMEDIES.items() if re.search(pattern, said)), "")


def attempt(
    path: Path, hosts: Sequence[str], vault_file: Path | None, env: Mapping[str, str]
) -> dict[str, str]:
    """Why a login failed, by host. `env` is what the timer sets."""
    user = getpass.getuser()
    env = {"HOME": str(Path.home()), "LOGNAME": user, "USER": user, **env}
    with tempfile.TemporaryDirectory(prefix="accept-") as scratch:
        # A shared connection that is still open would let us in with no key at all.
        if ssh := shutil.which("ssh"):
            script = Path(scratch, "ssh")
            script.write_text(f'#!/bin/sh\nexec {shlex.quote(ssh)} -S none "$@"\n')
            script.chmod(0o700)
        with subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            env=env | {"PATH": os.pathsep.join([scratch, env["PATH"]])},
            errors="replace",
            start_new_session=True,
        ) as child:
            try:
                out, err = child.communicate(json.dumps([path, hosts, vault_file], default=str))
            finally:
                child.terminate()
    if child.returncode:
        raise UsageError(
            f"This works in your shell, but would fail under the timer: {one_line(err)[-500:]}\n"
            f"Of your shell's variables, the timer has only {', '.join(env)}."
        )
    return dict(json.loads(out.splitlines()[-1]))


def _log_in(path: str, hosts: Sequence[str], vault_file: str | None) -> dict[str, str]:
    credentials, failed = Credentials(vault_file=Path(vault_file) if vault_file else None), {}

    def greet(connection: Connection) -> None:
        try:
            # With something on stdin, as in a run: Ansible then asks for no terminal.
            out, err = connection.execute("cat", f"{_ECHO}\n".encode())
            if _ECHO not in out:
                raise HostError(one_line(err or out) or "it gave no answer")
        except HostError as error:
            failed[connection.host] = str(error)

    known = inventory.load(Path(path), credentials)
    with connections_to(known, FORKS, credentials) as connections:
        return dict(sorted((connections.visit(hosts, greet) | failed).items()))


if __name__ == "__main__":
    try:
        print(json.dumps(_log_in(*json.load(sys.stdin))))
    except (UsageError, OSError) as trouble:
        sys.exit(str(trouble))
