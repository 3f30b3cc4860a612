"""The `accept_*` variables of one host."""

import re
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from acceptance.config.documents import Section, any_case
from acceptance.config.profile import AUTO
from acceptance.config.settings import parse_seconds

SECRETS = ("accept_bmc_password", "accept_model_api_key", "accept_webhooks")


def _folders(value: object) -> object:
    """An INI file gives a string: `/a:/b`, `/a,/b` or `[/a, /b]`."""
    if not isinstance(value, str):
        return value
    return [part.strip() for part in re.split(r":|,(?=\s*[/~])", value.strip("[]"))]


def _taint_keys(value: object) -> object:
    """Also from one string, and as kubectl shows them: `dedicated=ml:NoSchedule`."""
    if isinstance(value, str):
        value = re.findall(r"[^\s,\[\]'\"]+", value)
    if not isinstance(value, list):
        return value
    return [re.split("[=:]", key)[0].strip() if isinstance(key, str) else key for key in value]


def _absolute(path: str) -> str:
    if path and not path.startswith(("/", "~")):
        raise ValueError(f"'{path}' must be an absolute path on the host")
    return path


def _limit(text: str) -> str:
    if not re.fullmatch(r"\d+|(100|\d\d?(\.\d+)?) ?%", text):
        raise ValueError("expected a number of hosts, such as 2, or a share, such as 5%")
    return text


HostPath = Annotated[str, AfterValidator(_absolute)]


class Variables(Section):
    accept_profile: str = Field(default=AUTO, min_length=1)
    accept_plan: str = "full"
    accept_tool_path: Annotated[list[HostPath], BeforeValidator(_folders)] = []
    accept_workdir: HostPath = ""
    accept_rack: str = ""
    accept_position: str = ""
    accept_switch: str = ""
    accept_cable_plan: str = ""
    """A CSV or xlsx file on the controller."""
    accept_serial: str = ""
    """The chassis serial on the delivery note."""
    accept_execution_node: str = ""
    accept_address: str = Field(pattern=r"^[\w:][\w.:%-]*$")
    """Where other hosts reach it. The inventory's reader fills in the address that Ansible uses."""
    accept_settings: dict[str, Any] = {}
    accept_simulate: dict[str, Any] | None = None

    accept_model_api_key: bool = False
    """Whether `model.endpoint` has one. Like every secret, its value stays inside Ansible."""
    accept_webhooks: bool = False
    """Whether there are any. Their URLs hold tokens."""
    accept_overdue: Annotated[int, BeforeValidator(lambda v: parse_seconds(str(v)))] = 7 * 86400
    """The seconds after which a host has gone too long untested. 0 is never."""
    accept_before: str = ""
    accept_after: str = ""
    accept_on_rejection: str = ""
    """Shell commands that `accept validate` runs on the controller."""
    accept_slurm: bool = False
    accept_slurm_node: str = Field(default="", pattern=r"^(\w[\w.-]*)?$")
    """Its name in Slurm, if that differs."""
    accept_slurm_drain: bool = True
    accept_kubernetes: bool = False
    accept_kubernetes_node: str = Field(default="", pattern=r"^([A-Za-z0-9][A-Za-z0-9.-]*)?$")
    """Its name in Kubernetes, if that differs."""
    accept_kubernetes_context: str = ""
    accept_kubernetes_taint: bool = True
    accept_kubernetes_usual_taints: Annotated[list[str], BeforeValidator(_taint_keys)] = []
    """The keys of taints that a node in service has."""
    accept_drain_limit: Annotated[str, AfterValidator(_limit)] = "10%"

    accept_bmc_protocol: Annotated[Literal["inband", "lanplus", "redfish"] | None, any_case] = None
    accept_bmc_address: str = ""
    accept_bmc_port: int | None = Field(default=None, ge=1, le=65535)
    accept_bmc_user: str = ""
    accept_bmc_password: bool = False
    """Whether there is one. Its value is read only inside Ansible, on the way to the host."""
    accept_bmc_cipher: int | None = None
    accept_bmc_verify_tls: bool = True
    accept_bmc_ca_file: HostPath = ""

    def drain_limit(self, fleet: int) -> int:
        """How many hosts of a fleet of that size may be out of service by our doing."""
        if not self.accept_drain_limit.endswith("%"):
            return int(self.accept_drain_limit)
        share = float(self.accept_drain_limit.removesuffix("%"))
        return max(1, int(fleet * share / 100)) if share else 0

    def kubernetes_node(self, host: str) -> str:
        """The kubelet registers a name in lower case."""
        return (self.accept_kubernetes_node or host).lower()

    def bmc(self) -> dict[str, Any]:
        """Raises ValueError if something that the protocol needs is not set."""
        given = {k.removeprefix("accept_bmc_"): v for k, v in self if k.startswith("accept_bmc_")}
        given["protocol"] = given["protocol"] or ("lanplus" if given["address"] else "inband")
        if given["protocol"] == "lanplus":
            given["address"] = given["address"].strip("[]")
        needed = {"lanplus": ("address", "user", "password"), "redfish": ("address",)}
        if given["user"]:
            # A login with an empty password would count towards locking the account.
            needed["redfish"] += ("password",)
        if unset := [key for key in needed.get(given["protocol"], ()) if not given[key]]:
            raise ValueError(f"set accept_bmc_{unset[0]}, which {given['protocol']} needs")
        del given["password"]
        return given
