"""The stages in their order, and the wave that each belongs to."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from acceptance.config.documents import suggest
from acceptance.config.profile import Profile
from acceptance.model import UsageError

PACED_WAVES = ("load", "soak")
"""Their starts can be staggered and capped. Hosts that are tried together must start together."""
LOADING_WAVES = (*PACED_WAVES, "cluster", "rdma", "workload")
MULTI_NODE_STAGES = ("network", "cluster", "rdma", "training")


@dataclass(frozen=True)
class Stage:
    name: str
    wave: str
    needs: Literal["accelerator", "bmc", "rdma"] | None = None
    """The section of the profile without which the stage does not apply."""
    aliases: tuple[str, ...] = ()
    also_alone: bool = False
    """A multi-node stage's opening steps are a test too, which a host with no partner takes."""
    vendor: str | None = None
    """The only one to whose accelerators it applies."""
    repeats: tuple[str, ...] = ()
    """The stages that it runs once more at its end, with their settings."""

    @property
    def loads(self) -> bool:
        return self.wave in LOADING_WAVES

    @property
    def multi_node(self) -> bool:
        """It tries hosts together, in rounds."""
        return self.name in MULTI_NODE_STAGES

    def applies_to(self, profile: Profile) -> bool:
        has_part = self.needs is None or getattr(profile, self.needs) is not None
        return has_part and self.vendor in (None, profile.vendor)

    @property
    def needed_part(self) -> str:
        return " ".join(filter(None, (self.vendor, self.needs)))


STAGES = {
    stage.name: stage
    for stage in (
        Stage("preflight", "survey"),
        Stage("bmc", "inspect", "bmc"),
        Stage("devices", "inspect", "accelerator"),
        Stage("pcie", "inspect"),
        Stage("links", "inspect", "rdma"),
        Stage("site", "inspect"),
        Stage("cpu", "load"),
        Stage("memory", "load"),
        Stage("disk", "load"),
        Stage("runtime", "load", "accelerator", ("cuda",)),
        Stage("integrity", "load", "accelerator", ("sdc",), vendor="nvidia"),
        Stage("bandwidth", "load", "accelerator"),
        Stage("p2p", "load", "accelerator"),
        Stage("collective", "load", "accelerator", ("nccl", "hccl")),
        Stage("network", "cluster"),
        Stage("cluster", "cluster", "accelerator", ("nccl", "hccl")),
        Stage("diag", "soak", "accelerator", ("dcgm",)),
        Stage("burn", "soak", "accelerator", ("gpu_burn",), repeats=("integrity",)),
        Stage("rdma", "rdma", "rdma"),
        Stage("training", "workload", also_alone=True),
        Stage("smoke", "workload"),
        Stage("model", "workload"),
        Stage("postflight", "closing"),
    )
}
WAVES = list(dict.fromkeys(stage.wave for stage in STAGES.values()))
OF_ACCELERATORS = [stage.name for stage in STAGES.values() if stage.needs == "accelerator"]
DISCOVERY = "discovery"
"""The job that precedes a run. It is no stage: nothing judges it."""
ALWAYS = ("preflight", "postflight")
WATCH = "watch"
"""The job that reads a host in service."""
WATCHED = ("preflight", "bmc", "devices", "pcie", "links", "postflight")
"""Those with rules that also hold beside somebody's job."""


def select(words: Iterable[str], where: object) -> list[str]:
    """The stages that names, aliases or `all` stand for, in running order."""
    chosen = set()
    for word in filter(None, (w.strip().lower().replace("-", "_") for w in words)):
        named = {s.name for s in STAGES.values() if word in ("all", s.name, *s.aliases)}
        if not named:
            known = [name for s in STAGES.values() for name in (s.name, *s.aliases)]
            raise UsageError(f"{where}: unknown stage '{word}'. {suggest(word, known)}")
        chosen |= named
    return [name for name in STAGES if name in chosen]


def exclusions(words: Iterable[str], where: object) -> list[str]:
    excluded = select(words, where)
    if set(excluded) & set(ALWAYS):
        raise UsageError(f"{where}: preflight and postflight always run. Name other stages.")
    return excluded
