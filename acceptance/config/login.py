"""How Ansible would log in to a host: the inventory, over ansible.cfg and the environment."""

import re
import shlex
import warnings
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from ansible import constants
from ansible.plugins.loader import become_loader, connection_loader

from acceptance.config import inventory
from acceptance.config.credentials import Credentials
from acceptance.model import UsageError

_WANTED = (
    r"ansible_(ssh_\w+|become\w*|sudo\w*|host\w*|port|user|password|private_key\w*|connection"
    r"|python_interpreter)|accept_execution_node"
)


@dataclass(frozen=True)
class Node:
    """An execution node, with what it is sent so that it can log in to its hosts."""

    destination: str
    """What follows `ssh`."""
    inventory: Path
    credentials: Credentials


@dataclass(frozen=True)
class Login:
    name: str
    local: bool = False
    address: str = ""
    ssh_options: tuple[str, ...] = ()
    """As Ansible would give them to `ssh`."""
    timeout: int = 10
    python: str = "auto"
    become_user: str = ""
    """Empty if commands run as the user who logs in."""
    password: str | None = field(default=None, repr=False)
    become_password: str | None = field(default=None, repr=False)
    secret: Callable[[str], str] = field(default=lambda name: "", repr=False)
    """The value of an inventory variable."""
    node: Node | None = None


def of(path: Path, host: str, credentials: Credentials) -> Login:
    return of_all(path, [host], credentials)[0]


def of_all(path: Path, hosts: Iterable[str], credentials: Credentials) -> list[Login]:
    return list(map(reader(path, credentials), hosts))


def reader(path: Path, credentials: Credentials) -> Callable[[str], Login]:
    """Reads the inventory once, for any number of hosts."""
    opened = inventory.Reader(path, credentials)
    # Loading a plugin declares its options. It also warns of ciphers that nobody asked for.
    with warnings.catch_warnings(action="ignore"):
        connection_loader.get("ssh", class_only=True)
        become_loader.get("sudo", class_only=True)
    return partial(_of, opened, path, credentials)


def _of(reader: inventory.Reader, path: Path, credentials: Credentials, host: str) -> Login:
    variables = reader.variables_of(host, _WANTED)

    def option(name: str, kind: str = "connection", plugin: str = "ssh") -> Any:
        return constants.config.get_config_value(
            name, plugin_type=kind, plugin_name=plugin, variables=variables
        )

    def secret(name: str) -> str:
        return str(reader.variables_of(host, re.escape(name)).get(name) or "")

    transport = _short(variables.get("ansible_connection", constants.DEFAULT_TRANSPORT))
    if transport not in ("local", "ssh", "smart", "paramiko", "paramiko_ssh"):
        raise UsageError(f"{host}: this command needs SSH, and ansible_connection is {transport}.")
    becomes = str(variables.get("ansible_become", constants.DEFAULT_BECOME)).lower()
    become = becomes in ("true", "yes", "on", "1")
    method = _short(variables.get("ansible_become_method", constants.DEFAULT_BECOME_METHOD))
    if become and method != "sudo":
        raise UsageError(f"{host}: this command needs sudo, and ansible_become_method is {method}.")
    named = {"-p": "port", "-l": "remote_user", "-i": "private_key_file"}
    options = shlex.split(option("ssh_args") or "")
    options += [] if option("host_key_checking") else ["-o", "StrictHostKeyChecking=no"]
    options += [
        w for flag, name in named.items() if option(name) for w in (flag, str(option(name)))
    ]
    options += shlex.split(f"{option('ssh_common_args') or ''} {option('ssh_extra_args') or ''}")
    node = str(variables.get("accept_execution_node") or "").strip()
    return Login(
        name=host,
        local=transport == "local",
        address=str(variables.get("ansible_ssh_host") or variables.get("ansible_host") or host),
        ssh_options=tuple(options),
        timeout=option("timeout"),
        python=variables.get("ansible_python_interpreter") or "auto",
        become_user=option("become_user", "become", "sudo") if become else "",
        password=option("password") or credentials.login,
        become_password=option("become_pass", "become", "sudo") or credentials.become,
        secret=secret,
        node=Node(node, path, credentials) if node else None,
    )


def _short(plugin: str) -> str:
    return plugin.rpartition(".")[2]
