"""The text of a new inventory."""

import textwrap
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import yaml

from acceptance.config.delivery.entries import Entry


class Vaulted(str):
    pass


class OneLine(dict[str, object]):
    pass


@dataclass(frozen=True)
class Group:
    name: str
    profile: str
    entries: Sequence[Entry]
    about: str = ""


class _Dumper(yaml.SafeDumper):
    def represent_str(self, data: str) -> yaml.ScalarNode:
        """Ansible would take `{{ }}` in a vendor's sheet for a template, and run it."""
        tag = "!unsafe" if "{" in data or data.startswith("#jinja2") else "tag:yaml.org,2002:str"
        return self.represent_scalar(tag, data)


_Dumper.add_representer(str, _Dumper.represent_str)
_Dumper.add_representer(
    OneLine, lambda d, own: d.represent_mapping("tag:yaml.org,2002:map", own, True)
)
_Dumper.add_representer(Vaulted, lambda d, text: d.represent_scalar("!vault", str(text), "|"))

_IN_BAND = """\
# To reach the BMCs at their addresses, make this lanplus or redfish, and add
# accept_bmc_user and accept_bmc_password.
accept_bmc_protocol: inband
"""


def inventory(common: Mapping[str, Any], groups: Sequence[Group]) -> str:
    has_bmcs = any(entry.bmc for group in groups for entry in group.entries)
    text = "all:\n  vars:\n" + textwrap.indent(_dumped(common) + _IN_BAND * has_bmcs, " " * 4)
    text += "  children:\n"
    for group in groups:
        hosts = {entry.name: _variables(entry) or None for entry in group.entries}
        body = {group.name: {"vars": {"accept_profile": group.profile}, "hosts": hosts}}
        text += textwrap.indent(comment(group.about) + _dumped(body), " " * 4)
    return text


def simulated(entries: Sequence[Entry]) -> str:
    """For practice: the last host has a fault, and none has an address that could be reached."""
    hosts = {}
    for entry in entries:
        faults = [OneLine(kind="xid", gpu=2, code=48)] if entry is entries[-1] else []
        machine = {"hardware": "hgx-h100", "serial": entry.serial, "faults": faults}
        own = _variables(replace(entry, address="", port=None, bmc=""))
        hosts[entry.name] = own | {"accept_simulate": machine}
    common = {"ansible_connection": "local", "accept_profile": "h100-sxm-8", "accept_plan": "demo"}
    return _dumped({"all": {"vars": common, "hosts": hosts}})


def comment(text: str) -> str:
    """Whatever a host calls itself stays inside the comment."""
    plain = "".join(c if c.isprintable() else " " for c in text)
    return "".join(f"# {line}\n" for line in textwrap.wrap(plain, 96))


def _dumped(data: Mapping[str, Any]) -> str:
    return yaml.dump(dict(data), Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=1000)


def _variables(entry: Entry) -> dict[str, object]:
    given = {
        "ansible_host": entry.address if entry.address != entry.name else "",
        "ansible_port": entry.port,
        "accept_serial": entry.serial,
        "accept_bmc_address": entry.bmc,
        "accept_rack": entry.rack,
        "accept_position": entry.position,
        "accept_switch": entry.switch,
    }
    return {key: value for key, value in given.items() if value}
