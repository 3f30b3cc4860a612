"""Any Ansible inventory, read through Ansible itself."""

import contextlib
import io
import json
import re
import threading
from collections.abc import Container, Hashable, Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from ansible import constants
from ansible.errors import AnsibleError
from ansible.inventory.manager import InventoryManager
from ansible.parsing.dataloader import DataLoader
from ansible.parsing.vault import VaultLib, VaultSecret, VaultSecretsContext, get_file_vault_secret
from ansible.plugins.loader import init_plugin_loader
from ansible.template import Templar
from ansible.vars.manager import VariableManager

from acceptance.config import documents, inventory_files, names, settings, site
from acceptance.config.credentials import Credentials
from acceptance.config.delivery import cable_plan
from acceptance.config.variables import SECRETS, Variables
from acceptance.model import UsageError

LOCAL = "local"
_WAY_THERE = re.compile(r"ansible_(connection|ssh_(common_|extra_)?args)|accept_execution_node")
_ONE_THREAD = threading.Lock()  # Ansible was written for processes.
_HOST_NAME = re.compile(r"[\w:][\w.:%-]{0,120}")
_OURS = re.compile(r"accept[_-]", re.IGNORECASE)  # Wide, so that ACCEPT_PLAN is an unknown key.
_RESERVED = (".json", ".log", "SHA256SUMS")  # The run's own files lie beside the hosts' folders.


@dataclass(frozen=True)
class Inventory:
    path: Path
    hosts: dict[str, Variables]
    """Those that `--limit` chose."""
    everyone: dict[str, Variables]
    endpoints: dict[str, str] = field(default_factory=dict)
    """Where Ansible reaches each host, as `ADDRESS:PORT` or `local`."""
    role_variables: dict[str, settings.Settings] = field(default_factory=dict)
    """By host. `burn_seconds` is `seconds` in the section `burn`."""
    sites: dict[str, site.Site] = field(default_factory=dict)
    """The site's own checks, with each host's variables."""
    cable_plans: dict[str, cable_plan.Rows] = field(default_factory=dict)
    """Each host's rows of its `accept_cable_plan`. A host that has no plan is left out."""

    @property
    def near(self) -> tuple[Path, Path]:
        return names.near(self.path)


def load(path: Path, credentials: Credentials, limit: str | None = None) -> Inventory:
    inventory_files.require_readable(path)
    warnings, own_site = io.StringIO(), site.find(names.near(path.absolute()))
    try:
        with contextlib.redirect_stderr(warnings):
            found, routes, chosen = _read(path.absolute(), credentials, limit, own_site.variables)
    except AnsibleError as error:
        hint = ""
        if re.search(r"\bvault\b|decrypt", str(error), re.IGNORECASE):
            hint = " Give the right password with --ask-vault-pass or --vault-password-file."
        hint += inventory_files.slips(path)
        raise UsageError(f"{path}: {error}{hint}\n{_causes(warnings)}".strip()) from None
    if not chosen:
        matching = f" that matches --limit '{limit}'" if limit else ""
        raise UsageError(f"{path}: there is no host{matching}.\n{_causes(warnings)}".strip())
    if unmatched := re.search(
        r"Could not match supplied host pattern.*: (.+)", warnings.getvalue()
    ):
        raise UsageError(f"{path}: --limit names '{unmatched[1]}', which is no host or group here.")
    if skipped := re.search(
        r"Skipping (?:unexpected )?key \((.+?)\) in group \((.+?)\)", warnings.getvalue()
    ):
        raise UsageError(
            f"{path}: Ansible would pass over '{skipped[1]}' in '{skipped[2]}'. A group has only "
            "`hosts`, `vars` and `children`: indent each host under `hosts`."
        )
    sites = {
        name: own_site.model_copy(
            update={"variables": {k: own.pop(k, usual) for k, usual in own_site.variables.items()}}
        )
        for name, own in found.items()
    }
    hosts = {name: _validated(path, name, variables) for name, variables in found.items()}
    of_roles = {
        name: settings.from_variables(
            {k: v for k, v in own.items() if not _OURS.match(k)}, f"{path}: host {name}"
        )
        for name, own in found.items()
    }
    serials = {name: "".join(own.accept_serial.split()).upper() for name, own in hosts.items()}
    _require_distinct(path, "serial", serials)
    _require_distinct(path, "address", {n: own for n, own in routes.items() if own[0] != LOCAL})
    nodes = {
        name: (own.accept_kubernetes_context, own.kubernetes_node(name))
        for name, own in hosts.items()
        if own.accept_kubernetes
    }
    _require_distinct(path, "Kubernetes node", nodes)
    endpoints = {name: route[0] for name, route in routes.items()}
    limited = {name: hosts[name] for name in chosen}
    plans = {name: own.accept_cable_plan for name, own in hosts.items() if own.accept_cable_plan}
    cables = cable_plan.of_hosts(plans, names.near(path.absolute()))
    return Inventory(path.absolute(), limited, hosts, endpoints, of_roles, sites, cables)


def _require_distinct(path: Path, what: str, values: Mapping[str, Hashable]) -> None:
    """Otherwise one machine would be tested twice, and another never."""
    first: dict[Hashable, str] = {}
    for name, value in values.items():
        if value and first.setdefault(value, name) != name:
            raise UsageError(
                f"{path}: {first[value]} and {name} have the same {what}, so they are one machine "
                "under two names. Correct one of them."
            )


def _causes(warnings: io.StringIO) -> str:
    """Ansible's reasons, without its excerpts of the file: those may show a password."""
    lines = warnings.getvalue().splitlines()
    return "\n".join(line for line in lines if line.startswith(("[WARNING]: Failed", "Origin: /")))


def can_name_a_host(name: str) -> bool:
    return bool(_HOST_NAME.fullmatch(name)) and not name.endswith(_RESERVED)


def _validated(path: Path, name: str, variables: dict[str, Any]) -> Variables:
    if not can_name_a_host(name):
        raise UsageError(
            f"{path}: {name!r} cannot name a host's folder. Use letters, digits and . _ -, "
            "and put the address in ansible_host."
        )
    where = f"{path}: host {name}"
    if isinstance(variables.get("accept_serial"), float):
        raise UsageError(f"{where}: put accept_serial in quotes, or 12E345 is read as a number.")
    ours = {key: value for key, value in variables.items() if _OURS.match(key)}
    return documents.validate(Variables, ours, where)


@cache
def _start_ansible() -> None:
    init_plugin_loader()
    VaultSecretsContext.initialize(VaultSecretsContext([]))
    # By default Ansible goes on without a file that it cannot parse, and so without its hosts.
    constants.set_constant("INVENTORY_ANY_UNPARSED_IS_FAILED", True)


class Reader:
    """An inventory that is read once, and then asked by any thread. `load` must have succeeded."""

    def __init__(self, path: Path, credentials: Credentials) -> None:
        self._path = path
        self._loader, self._manager, self._variables = _open(path, credentials)

    def variables_of(self, host: str, pattern: str) -> dict[str, Any]:
        """Those whose names match, with their passwords."""
        if host not in self._manager.hosts:
            raise UsageError(f"{self._path}: the host {host} is not in it any more.")
        with _ONE_THREAD:
            own = self._variables.get_vars(host=self._manager.get_host(host))
            templar = Templar(self._loader, own)
            try:
                values = {str(k): templar.template(own[k]) for k in own if re.fullmatch(pattern, k)}
            except AnsibleError as error:
                raise UsageError(f"{self._path}: host {host}: {error}") from None
            return dict(json.loads(json.dumps(values, default=str)))


def variables_of(path: Path, credentials: Credentials, host: str, pattern: str) -> dict[str, Any]:
    return Reader(path, credentials).variables_of(host, pattern)


def vaulted(secret: str, credentials: Credentials) -> str | None:
    """What stands after `!vault` in an inventory. None if there is no Vault password."""
    _start_ansible()
    try:
        known = _vault_secrets(DataLoader(), credentials)
        return str(VaultLib(known).encrypt(secret, known[0][1]).decode()) if known else None
    except AnsibleError as error:
        raise UsageError(f"The Vault password cannot be used: {error}") from None


def _open(path: Path, credentials: Credentials) -> tuple[Any, Any, Any]:
    _start_ansible()
    loader = DataLoader()
    VaultSecretsContext.current().secrets[:] = secrets = _vault_secrets(loader, credentials)
    loader.set_vault_secrets(secrets)
    manager = InventoryManager(loader, sources=[str(path)])
    return loader, manager, VariableManager(loader, manager)


def _read(
    path: Path, credentials: Credentials, limit: str | None, also: Container[str]
) -> tuple[dict[str, dict[str, Any]], dict[str, tuple[str, ...]], list[str]]:
    """The variables and the route of every host, and the names that match `limit`."""
    loader, manager, variables = _open(path, credentials)
    found, routes = {}, {}
    for host in manager.get_hosts("all"):
        name, own = str(host.name), variables.get_vars(host=host)
        for key, value in host.vars.items():
            if isinstance(value, dict) and {"ansible_host", "accept_serial"} & set(value):
                raise UsageError(f"{path}: '{key}' is indented as a variable of the host {name}.")
        found[name], routes[name] = _own_variables(loader, own, also), _route(loader, own)
    manager.subset(limit)
    return found, routes, [str(host.name) for host in manager.get_hosts("all")]


def _route(loader: Any, variables: dict[str, Any]) -> tuple[str, ...]:
    """Its endpoint, and the way there: one address behind two jump hosts is two machines."""
    template = Templar(loader, variables).template

    def first(*names: str) -> str:
        return str(template(next((variables[n] for n in names if variables.get(n)), "")))

    if first("ansible_connection").rpartition(".")[2] == LOCAL:
        return (LOCAL,)
    address = _bare(first("ansible_ssh_host", "ansible_host", "inventory_hostname")).lower()
    endpoint = f"{address}:{first('ansible_ssh_port', 'ansible_port') or 22}"
    return endpoint, *(first(key) for key in sorted(variables) if _WAY_THERE.fullmatch(key))


def _vault_secrets(loader: Any, credentials: Credentials) -> list[tuple[str, Any]]:
    secrets = []
    if credentials.vault is not None:
        secrets.append(("default", VaultSecret(credentials.vault.encode())))
    own = (credentials.vault_file, constants.DEFAULT_VAULT_PASSWORD_FILE)
    identities = [identity.rpartition("@") for identity in constants.DEFAULT_VAULT_IDENTITY_LIST]
    for name, file in [("", f) for f in own if f] + [(name, f) for name, _, f in identities]:
        secret = get_file_vault_secret(str(file), vault_id=name or "default", loader=loader)
        secret.load()
        secrets.append((name or "default", secret))
    return secrets


def _bare(address: object) -> str:
    """ssh also takes `user@host` and `[::1]`."""
    return str(address).rpartition("@")[2].strip("[]")


def _own_variables(loader: Any, variables: dict[str, Any], also: Container[str]) -> dict[str, Any]:
    templar = Templar(loader, variables)
    keys = list(map(str, variables))
    ours = [k for k in keys if _OURS.match(k) or k in also or settings.is_role_variable(k)]
    # Passwords are resolved here too, so that a wrong Vault password shows before the run starts.
    passwords = [k for k in keys if re.fullmatch(r"ansible_.*pass(word)?", k)]
    values = {key: templar.template(variables[key]) for key in ours + passwords}
    own = {key: bool(values[key]) if key in SECRETS else values[key] for key in ours}
    is_local = templar.template(variables.get("ansible_connection")) == "local"
    address = templar.template(variables.get("ansible_host", variables["inventory_hostname"]))
    own["accept_address"] = _bare(own.get("accept_address", "127.0.0.1" if is_local else address))
    return dict(json.loads(json.dumps(own, default=str)))
