"""The share of its rated figure that each speed must reach. docs/profiles.md has the reasons."""

from collections.abc import Sequence

from acceptance.checks.rated import Rated, floors_of
from acceptance.config.profile import Accelerator, Profile
from acceptance.model import Limit
from acceptance.phrases import phrase
from acceptance.store.records import Device
from acceptance.vendors.nvidia import rated
from acceptance.vendors.nvidia.rated import Precision

# Percentages, each below every healthy figure on record.
HOST_COPY, HOST_COPY_IN_ANY_SLOT = 50, 20
MEMORY = 40
NVLINK_COPY, PCIE_COPY = 50, 15
SWITCHED_COLLECTIVE, MESH_COLLECTIVE = 40, 20
PCIE_COLLECTIVE, PCIE_ALLTOALL = 10, 3
RAILS_RING, RAILS_ALLTOALL = 50, 5
AT_MEASURED_CLOCK, AT_HIGHEST_CLOCK = 40, 25
PROBE_KERNELS = 30
CLOCK, CAPPED_CARD_CLOCK = 45, 25

SMALLEST_MESH = 4


@floors_of("nvidia")
def of_metric(profile: Profile, metric: str, devices: Sequence[Device] = ()) -> Limit | None:
    ordered = profile.accelerator
    assert ordered, "only a profile with an accelerator has a vendor"
    gpu = rated.in_its_slots(ordered, devices)
    match metric.split("_"):
        case ["h2d" | "d2h", "bandwidth"]:
            # A GPU's own link says nothing of the uplink of a switch above it.
            percent = HOST_COPY if rated.host_link(ordered) else HOST_COPY_IN_ANY_SLOT
            return _share(percent, rated.host_link(gpu))
        case ["local", "traffic", "bandwidth"]:
            return _share(MEMORY, rated.memory(gpu))
        case ["local", "copy", "bandwidth"]:
            bus = rated.memory(gpu)
            return _share(MEMORY, bus and bus.times(1 / 2, "/ 2 passes"))
        case ["peer", _, "bandwidth"]:
            return over_nvlink(gpu) if gpu.all_to_all else over_pcie(gpu)
        case ["p2p", *path, "bandwidth"]:
            return (over_nvlink if "nvlink" in path else over_pcie)(gpu, two_way="way" in path)
        case ["cluster", *test, "busbw"]:
            return _between_hosts(profile, gpu, alltoall=test == ["alltoall"])
        case ["all" | "reduce" | "broadcast" | "alltoall" as test, *_, "busbw"]:
            return _collective(gpu, alltoall=test == "alltoall")
    return None


def over_nvlink(gpu: Accelerator, links: int = 0, *, two_way: bool = False) -> Limit | None:
    """For a pair with so many `links`. The default is the fewest that the host's wiring allows."""
    path = rated.nvlinks(gpu, links or (None if gpu.all_to_all else 1))
    return _share(NVLINK_COPY, _both_ways(path) if two_way else path)


def over_pcie(gpu: Accelerator, *, two_way: bool = False) -> Limit | None:
    """For a pair on any other path, even across CPUs or through host memory."""
    path = rated.pcie(gpu)
    return _share(PCIE_COPY, _both_ways(path) if two_way else path)


def memory(bus_bits: int, khz: float) -> Limit | None:
    """In GB/s read or written, from what the driver reports."""
    return rated.memory_bus(bus_bits, khz / 1000).floor(MEMORY) if bus_bits and khz else None


def arithmetic(
    gpu: Accelerator, work: Precision, clock_mhz: float | None, percent: float = AT_MEASURED_CLOCK
) -> Limit | None:
    """In Gflop/s, at the SM clock that was measured. `percent` is for cuBLAS, or work as dense."""
    if clock_mhz:
        return _share(percent, rated.arithmetic(gpu, work, clock_mhz))
    highest, lowered = rated.highest_clock(gpu), percent * AT_HIGHEST_CLOCK / AT_MEASURED_CLOCK
    return _share(lowered, highest and rated.arithmetic(gpu, work, highest.value))


def clock(gpu: Accelerator, *, power_capped: bool) -> Limit | None:
    """Under load. A card's power cap, such as a T4's 70 W, can take most of its clock."""
    capped_card = power_capped and not rated.model_of(gpu).always_linked
    return _share(CAPPED_CARD_CLOCK if capped_card else CLOCK, rated.highest_clock(gpu))


def _collective(gpu: Accelerator, *, alltoall: bool) -> Limit | None:
    if gpu.all_to_all:
        return _share(SWITCHED_COLLECTIVE, rated.nvlinks(gpu))
    if _nvlinks_join_all(gpu):
        return _share(MESH_COLLECTIVE, rated.nvlinks(gpu))
    return _share(PCIE_ALLTOALL if alltoall else PCIE_COLLECTIVE, rated.pcie(gpu))


def _nvlinks_join_all(gpu: Accelerator) -> bool:
    """A virtual machine with a part of a mesh may have no link, and a bridge joins only a pair."""
    if rated.model_of(gpu).always_linked:
        return gpu.count >= SMALLEST_MESH and gpu.links != 0
    return gpu.count == 2 and bool(gpu.links)


def _between_hosts(profile: Profile, gpu: Accelerator, *, alltoall: bool) -> Limit | None:
    """A ring goes through each host too, and is as slow as its slowest part."""
    rdma, within = profile.rdma, _collective(gpu, alltoall=alltoall)
    if not (rdma and rdma.rate_gbps and within):
        return None
    count, gbps = min(rdma.count, gpu.count), rdma.rate_gbps
    rails = Rated(count * gbps / 8, "GB/s", phrase("{} rails x {:g} Gb/s / 8", count, gbps))
    between = rails.floor(RAILS_ALLTOALL if alltoall else RAILS_RING)
    return min(between, within, key=lambda floor: floor.min or 0)


def _both_ways(path: Rated | None) -> Rated | None:
    return path and path.times(2, "x 2 directions")


def _share(percent: float, figure: Rated | None) -> Limit | None:
    return figure.floor(percent) if figure else None
