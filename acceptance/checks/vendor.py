"""What a vendor's folder tells the rules that hold for every accelerator."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from acceptance.checks.host import Host
from acceptance.config.hardware import Hardware
from acceptance.parsers.neighbours import Neighbour
from acceptance.store.records import Device


class Process(NamedTuple):
    name: str
    pid: int | str
    computes: bool = True
    """A desktop's only draws."""


@dataclass(frozen=True)
class Use:
    """Who has a device."""

    label: str
    index: int | None
    processes: Sequence[Process]
    used_mib: float | None = None
    total_mib: float | None = None


@dataclass(frozen=True)
class Listing:
    """The devices that the driver knows, whether or not they answer."""

    count: int
    addresses: Collection[str]
    names: Sequence[str] = ()
    """For a message, where addresses would not do."""
    empty: str = ""
    """The places of those that are missing, if the others give them away."""


@dataclass(frozen=True)
class Ecc:
    """None where a device does not count that."""

    corrected: int | None
    uncorrectable: int | None
    """With `corrected`, since the driver was loaded."""
    lifetime_corrected: int | None = None
    lifetime_uncorrectable: int | None = None
    lost_pages: int | None = None
    """Those that were given up after an uncorrectable error."""


class Asked(NamedTuple):
    """One rail's port, and what it says of the other end of its cable."""

    rail: int
    label: str
    names: list[str]
    """What a cable plan may call it."""
    linked: bool
    neighbour: Neighbour | None
    said: str
    """The end of the tool's answer."""


@dataclass(frozen=True)
class Vendor:
    """Each reader raises ParseError, or lets `Host.step` end the check, if it has no answer."""

    pci: str
    """Matches the start of its accelerators' `CLASS VENDOR:DEVICE`, as `0302 10de:2330`."""
    visibility: str
    """The environment variable that confines a program to some devices."""
    devices: Callable[[Host], list[Device]]
    """From preflight's steps."""
    uses: Callable[[Host, str], list[Use]]
    """From the step of that name: `{kind}s` in preflight, or the look before a smoke test."""
    temperatures: Callable[[Host, str], Mapping[str, float]]
    """From one sample of `run_vendor_sampler`, by label."""
    ecc: Callable[[Host, str], Mapping[str, Ecc]] | None = None
    """From that stage's snapshot, by label. Without it, its own checks call `accelerator.ecc`."""
    listing: Callable[[Host], Listing] | None = None
    """For a driver that also knows devices which do not answer. Otherwise `devices` are counted."""
    hardware: Callable[[Hardware, Host], Hardware | None] | None = None
    """Adds what the driver says in discovery. None if its tool is absent."""
    neighbours: Callable[[Host], list[Asked]] | None = None
    """From the steps of `links`, for accelerators that have network ports of their own."""
    kind: str = "device"
    """Begins the codes of its findings and metrics, as in `gpu.busy` and `gpu_count`."""
    unlisted: str = "{}"
    """How a device is named that has only its address."""
    idle_memory_share: float = 0.1
    """With more of its memory in use than this, a device is not idle."""
    kernel_lines: Mapping[str, str] = field(default_factory=dict)
    """By pattern, which of `checks.platform.kernel.RULES` a line of its driver falls under."""
