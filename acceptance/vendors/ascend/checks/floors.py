"""The share of its rated figure that a collective of NPUs must reach. See docs/profiles.md."""

from collections.abc import Sequence

from acceptance.checks.rated import Rated, floors_of
from acceptance.config.profile import Accelerator, Profile
from acceptance.model import Limit
from acceptance.phrases import phrase
from acceptance.store.records import Device

# Percentages. Few healthy figures are on record, and none between hosts, so these are low.
MESH_COLLECTIVE = 20
MESH_ROOTED = 10
"""A mesh reduces or broadcasts in two passes, as it all-reduces, but busbw counts only one."""
PORTS_RING, PORTS_ALLTOALL = 10, 3


@floors_of("ascend")
def of_metric(profile: Profile, metric: str, devices: Sequence[Device] = ()) -> Limit | None:
    assert profile.accelerator, "only a profile with an accelerator has a vendor"
    match metric.split("_"):
        case ["hccl", "cluster", *test, "busbw"]:
            return _between_hosts(profile, alltoall=test == ["alltoall"])
        case ["hccl", "reduce" | "broadcast", "busbw"]:
            return _in_mesh(profile.accelerator, MESH_ROOTED)
        case ["hccl", *_, "busbw"]:
            return _in_mesh(profile.accelerator, MESH_COLLECTIVE)
    return None


def _in_mesh(npu: Accelerator, percent: float) -> Limit | None:
    """A link joins two NPUs, so a host with a part of a mesh uses only some of them."""
    links = min(npu.links or 0, npu.count - 1)
    if not (links and npu.link_gb_per_s):
        return None
    each = npu.link_gb_per_s
    return Rated(links * each, "GB/s", phrase("{} HCCS links x {:g} GB/s", links, each)).floor(
        percent
    )


def _between_hosts(profile: Profile, *, alltoall: bool) -> Limit | None:
    if not (profile.rdma and profile.rdma.rate_gbps):
        return None
    count, gbps = profile.rdma.count, profile.rdma.rate_gbps
    ports = Rated(count * gbps / 8, "GB/s", phrase("{} rails x {:g} Gb/s / 8", count, gbps))
    return ports.floor(PORTS_ALLTOALL if alltoall else PORTS_RING)
