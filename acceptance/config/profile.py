"""A profile says what the hardware should be. A field that stays None is not compared."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import (
    AfterValidator,
    Field,
    NonNegativeInt,
    PositiveFloat,
    PositiveInt,
    field_validator,
    model_validator,
)

from acceptance import catalogue
from acceptance.config import documents, gpus, vendors
from acceptance.config import models as model_table
from acceptance.config.documents import Section, any_case
from acceptance.model import Limit

AUTO = "auto"


class Accelerator(Section):
    vendor: Annotated[str, any_case, AfterValidator(vendors.known)]
    count: PositiveInt
    """Of chips, where a card has several."""
    chips_per_card: PositiveInt = 1
    chips_per_address: PositiveInt = 1
    """How many share one PCI function."""
    models: list[str] = []
    """The names that the vendor's tool may print."""
    pci_ids: list[Annotated[str, Field(pattern=r"^[0-9a-f]{4}:[0-9a-f]{4}$"), any_case]] = []
    """`vendor:device` in hex."""
    memory_mib: PositiveInt | None = None
    sm_count: PositiveInt | None = None
    compute_capability: str | None = None
    ecc: bool | None = None
    power_limit_w: PositiveFloat | None = None
    pcie_generation: PositiveInt | None = None
    pcie_width: PositiveInt | None = None
    links: NonNegativeInt | None = None
    """Active NVLinks or HCCS links on each device."""
    link_gb_per_s: PositiveFloat | None = None
    all_to_all: bool = False
    """Every pair of devices is joined alike, through switches."""
    fabric_manager: bool = False
    peer_access: bool | None = None
    datacenter: bool = True
    """DCGM runs only its level 1 on other cards."""

    @property
    def model(self) -> model_table.Model | None:
        return model_table.of(self.pci_ids)

    @property
    def c2c(self) -> bool:
        """It reaches its CPU over NVLink-C2C, so its PCIe link says nothing about it."""
        return bool(self.model and self.model.c2c)

    @property
    def on_board(self) -> bool:
        """It is a module, not a card in a slot. Only a board links each to all the others."""
        if self.model:
            return self.model.always_linked or self.model.c2c
        return self.all_to_all or self.links == self.count - 1 > 1


class Rack(Section):
    """The host is a tray of a rack that is one NVLink domain, and is accepted as a whole."""

    trays: PositiveInt = 18


class Cpu(Section):
    model: str | None = None
    sockets: PositiveInt | None = None
    threads: PositiveInt | None = None


class Memory(Section):
    gib: PositiveFloat | None = None


class Disks(Section):
    count: PositiveInt | None = None


class Bmc(Section):
    psus: PositiveInt | None = None
    fans: PositiveInt | None = None


class Pcie(Section):
    acs: Annotated[Literal["warn", "fail", "allow"], any_case] = "warn"
    """What to make of ACS redirection between accelerators. Virtual machines need `allow`."""


Priority = Annotated[int, Field(ge=0, le=7)]


class Roce(Section):
    gid_index: NonNegativeInt | None = None
    """Where jobs are set to find the RoCE v2 address. Left out, it is looked up on each port."""
    mtu: PositiveInt | None = None
    """The least MTU of the network interface."""
    pfc: list[Priority] | None = None
    """Exactly the priorities that have PFC on. `[]` is a lossy fabric."""
    ecn: list[Priority] | None = None
    """Priorities that must have ECN on."""
    traffic_class: Annotated[int, Field(ge=0, le=255)] | None = None
    """That of production traffic: DSCP times 4, plus the ECN bits."""


class Rdma(Section):
    """The ports of the compute fabric, which are called rails."""

    count: PositiveInt
    link_layer: Annotated[Literal["infiniband", "ethernet"], any_case] = "infiniband"
    rate_gbps: PositiveFloat | None = None
    width: PositiveInt | None = None
    """Lanes."""
    devices: list[Annotated[str, Field(pattern=r"^\w[\w.-]*(:[1-9]\d*)?$")]] = []
    """In rail order, as `mlx5_0` or `mlx5_0:2`. Left out, the rails are found by their place."""
    roce: Roce = Roce()
    built_in: bool = False
    """Each is an accelerator's own port, which the host's kernel and RDMA tools cannot see."""

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if self.devices and not len(self.devices) == len(set(self.named_ports)) == self.count:
            raise ValueError(f"`devices` must name {self.count} different ports, as `count` says")
        if self.roce != Roce() and self.link_layer != "ethernet":
            raise ValueError("`roce` needs `link_layer: ethernet`")
        return self

    @property
    def named_ports(self) -> list[tuple[str, int]]:
        parts = (name.partition(":") for name in self.devices)
        return [(device, int(port or 1)) for device, _, port in parts]


Evidence = Literal[
    "root",
    "smart",
    "sensors",
    "cpu_sensors",
    "edac",
    "aer",
    "cables",
    "port_counters",
    "throttle_reasons",
    "kernel_log",
]


class Profile(Section):
    name: str
    description: str = ""
    auto: bool = False
    """All that it leaves out is still to be taken from the host."""
    accelerator: Accelerator | None = None
    bmc: Bmc | None = None
    rdma: Rdma | None = None
    rack: Rack | None = None
    cpu: Cpu = Cpu()
    memory: Memory = Memory()
    disks: Disks = Disks()
    pcie: Pcie = Pcie()
    may_lack: list[Evidence] = []
    """What the host cannot give. It is then listed as not checked, and is no ERROR."""
    accelerators_untested: bool = False
    """The file says `accelerator: null`, so those that a host has are not to be tested."""
    limits: dict[str, Limit | None] = {}
    """By metric. `null` drops a limit of the profile that is extended."""
    versions: dict[str, str | None] = {}
    """By the name on a host's page: the exact text, or a glob. `null` drops an inherited one."""

    @field_validator("versions", mode="before")
    @classmethod
    def _written_as_text(cls, versions: object) -> object:
        for name, value in versions.items() if isinstance(versions, dict) else ():
            if isinstance(value, float):
                raise ValueError(f"put the value of '{name}' in quotes: YAML reads 12.10 as 12.1")
        return versions

    @property
    def pinned(self) -> dict[str, str]:
        return {name: text for name, text in self.versions.items() if text is not None}

    @field_validator("limits")
    @classmethod
    def _known_metrics(cls, limits: dict[str, Limit | None]) -> dict[str, Limit | None]:
        known = catalogue.load().metrics
        for name, limit in limits.items():
            if name not in known:
                raise ValueError(f"unknown metric '{name}'. {documents.suggest(name, known)}")
            if limit and limit.min is None and limit.max is None:
                raise ValueError(f"'{name}' needs a `min` or a `max`")
            if limit and limit.min is not None and not limit.allows(limit.min):
                raise ValueError(f"'{name}' has its `min` above its `max`")
        return limits

    @property
    def vendor(self) -> str | None:
        return self.accelerator.vendor if self.accelerator else None

    @property
    def needs_host(self) -> bool:
        """It leaves out what the table cannot say, and so is incomplete until the host is seen."""
        whole = self.gpus_are_known and "rdma" in self.model_fields_set
        return self.auto or (self.vendor == "nvidia" and not whole)

    @property
    def gpus_are_known(self) -> bool:
        own = self.accelerator
        return bool(own and own.pci_ids and "links" in own.model_fields_set)

    @property
    def has_host_ports(self) -> bool:
        return self.rdma is not None and not self.rdma.built_in

    @model_validator(mode="after")
    def _one_built_in_port_a_chip(self) -> Self:
        if self.rdma and self.rdma.built_in != (self.vendor == "ascend"):
            raise ValueError("`rdma.built_in` must be true for Ascend NPUs, and only for them")
        own = (self.accelerator and self.accelerator.count, "ethernet")
        if self.rdma and self.rdma.built_in and (self.rdma.count, self.rdma.link_layer) != own:
            raise ValueError("built-in ports are `ethernet`, and as many as `accelerator.count`")
        return self


def load(name: str, near: Sequence[Path] = ()) -> Profile:
    merged: documents.Document = {}
    for path, document in documents.lineage("profile", name, near):
        # A limit is replaced whole, or a site's figure would carry the shipped figure's source.
        inherited, limits = merged.get("limits", {}), document.get("limits") or {}
        merged = documents.merge(merged, document) | {"name": path.stem}
        merged["limits"] = inherited | limits if isinstance(limits, dict) else limits
        if own := documents.validate(Profile, merged, path).accelerator:
            merged["accelerator"] = gpus.from_table(own.pci_ids, own.count) | merged["accelerator"]
            merged = gpus.surroundings(own.pci_ids) | merged
    said_so = "accelerator" in merged and merged["accelerator"] is None
    return documents.validate(Profile, merged | {"accelerators_untested": said_so}, path)
