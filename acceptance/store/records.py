"""What a run folder holds beside the raw output."""

import zlib
from collections.abc import Sequence
from typing import Any, Literal

from pydantic import Field

from acceptance.config.hardware import Hardware
from acceptance.config.profile import Profile
from acceptance.config.settings import Settings
from acceptance.config.site import Site
from acceptance.config.stages import ALWAYS, DISCOVERY, STAGES
from acceptance.config.suite import Selection
from acceptance.model import CheckResult, Record, Versioned


class RunSpec(Versioned):
    """A run as it was asked for. Resume reads this, never the plan again."""

    id: str
    key: str
    """Tells this run's jobs from those of any other controller."""
    inventory: str
    inventory_path: str
    plan: str
    stages: list[str]
    asked: list[str]
    excluded: list[str]
    overrides: dict[str, str]
    settings: Settings
    hosts: list[str]
    forks: int
    fail_fast: bool
    simulated: bool
    everyone: dict[str, str]
    """The profile of each host of the inventory, also of those that are not in this run."""
    only_failed: bool = False
    rejudges: str = ""
    """The run whose evidence this one judges by other profiles."""
    watch: bool = False
    """It read hosts that may have been busy. That can show a defect, and passes no stage."""

    @property
    def seed(self) -> int:
        """For tests that want new data in each run, and the same on all of its hosts."""
        return zlib.crc32(self.key.encode()) or 1


_NO_ACCEPTANCE = ("quick", "gpu", "nightly")
"""Format 1 did not say so."""


class RequiredPlan(Record):
    """What the inventory's own plan asks of a host, whichever plan a run uses."""

    plan: str
    acceptance: bool = Field(default_factory=lambda own: own.get("plan") not in _NO_ACCEPTANCE)
    excluded: list[str] = []
    settings: Settings = {}
    """Only those that differ from the run's."""
    overrides: dict[str, str] = {}
    """The inventory's own departures from that plan."""


class HostSpec(Versioned):
    name: str
    profile: Profile
    hardware: Hardware | None = None
    """The most that discovery has ever seen in it. Set if its profile needed that."""
    undiscovered: str = ""
    """Why this run has not seen it, although its profile needs that."""
    settings: Settings
    overrides: dict[str, str] = {}
    standard: RequiredPlan = RequiredPlan(plan="")
    asked: list[str] = []
    excluded: list[str] = []
    stages: list[str]
    """Those that were asked for and can run on this host."""
    borrowed: bool = False
    """It passed before, and is here only as a partner."""
    alone: Literal["in the inventory", "in the run"] | None = None
    """Set if no other host has its profile. The stages that need two are then not in `stages`."""
    address: str = ""
    """Where other hosts reach it."""
    endpoint: str = ""
    """Where the controller reaches it."""
    switch: str = ""
    rack: str = ""
    position: str = ""
    serial: str = ""
    """The chassis serial that was ordered, if the inventory gives it."""
    cable_plan: Sequence[tuple[str, str, str, str]] | None = None
    """Its rows of the plan, if one is given: its port, the switch, its id and the port there."""
    execution_node: str = ""
    """The machine that connects to it, if that is not the controller."""
    slurm_node: str = ""
    slurm_reservation: str = ""
    """The one that holds it for this run."""
    workdir: str = ""
    tool_path: list[str] = []
    sealed: bool = False
    """Tools are taken from `tool_path` alone, so that a simulated host never runs a real one."""
    bmc: dict[str, Any] = {}
    """The inventory's `accept_bmc_*` variables, less the password."""
    smoke: Selection | None = None
    """The suite, if that stage is among `stages`."""
    site: Site = Site()


class Device(Record):
    index: int
    """The number that programs know it by: an NPU's logical id."""
    address: str
    """As `0000:3b:00.0`. The chips of a card may share one."""
    card: int | None = None
    chip: int | None = None
    """Within the card. Set with `card`, where the management tool wants these and not `index`."""
    physical: int | None = None
    """The id of its own network port, which stays the same when another device is lost."""
    kind: str = "GPU"
    name: str = ""
    uuid: str = ""
    serial: str = ""
    pcie_generation: int | None = None
    pcie_width: int | None = None
    """With `pcie_generation`, its link as the driver shows it."""
    numa: int | None = None
    cpus: str = ""
    """The CPUs nearest to it, as `0-47,96-143`."""

    @property
    def label(self) -> str:
        place = "" if self.card is None else f"card {self.card} chip {self.chip}, "
        return f"{self.kind} {self.index} ({place}{self.address})"


class NumaNode(Record):
    node: int
    cpus: str
    cpu_count: int
    memory_bytes: int


class Folder(Record):
    """A folder that a stage is to write in."""

    index: int
    path: str
    exists: bool = True
    free_bytes: int = 0
    filesystem: str = ""


class Facts(Record):
    """What preflight learnt about a host, for later steps and checks."""

    root: bool = True
    virtual: bool = False
    container: bool = False
    cpu_count: int = 0
    """The CPUs that a step may use."""
    memory_bytes: int = 0
    available_bytes: int = 0
    """What the kernel could give to a program, within any cgroup limit."""
    numa: list[NumaNode] = []
    devices: list[Device] = []
    disks: list[dict[str, str]] = []
    """As `smartctl --scan` lists them: `index`, `name` and `type`."""
    unused_drives: list[dict[str, str]] = []
    """The NVMe drives to read raw: `name`, `path`, and the `cpus` nearest to each."""
    folders: list[Folder] = []
    """The folders in `disk.paths`, or else the work folder."""
    tools: dict[str, str] | None = None
    """The path of each program and library that the run may use and the host has."""


Phase = Literal["opening", "trials", "closing"]
"""A multi-node stage has a job on each host before its rounds, one a round, and one after them."""


class Need(Record):
    """A program or library that a stage calls. Any one of its names will do."""

    stage: str
    names: tuple[str, ...]
    optional: bool


class RunPreview(Record):
    """A host's run as it can be foreseen from the roles and the profile."""

    commands: list[tuple[str, list[str]]] = []
    """Each with its stage."""
    seconds: dict[str, float] = {}
    needs: list[Need] = []
    phases: list[tuple[str, Phase]] = []
    """The phases of each multi-node stage that have steps."""
    vendor_report: list[dict[str, Any]] = []
    """The steps that `accept bundle` runs on request."""

    @property
    def tools(self) -> list[str]:
        return sorted({name for need in self.needs for name in need.names})


Outcome = Literal[
    "exited",  # by itself, with any status
    "time-boxed",  # ended by us at its planned time
    "missing",
    "unstartable",
    "withheld",  # it would have sent a password that the BMC has refused
    "hung",
    "stuck",
    "flooded",
    "guarded",  # a sampler's gauge crossed its limit
    "orphaned",  # ended because the background step that it needs had ended
    "stopped",
    "running",  # in a job that is over: the host or its runner died
]


class StepRecord(Record):
    stage: str
    name: str
    argv: list[str]
    env: dict[str, str] = {}
    cwd: str = ""
    image: str = ""
    """Of its container. `argv` is then the engine's whole command."""
    item: dict[str, Any] = {}
    """What its role noted for the check."""
    load: bool = False
    background: bool = False
    optional: bool = False
    sampler: bool = False
    samples: int = 0
    """How many a sampler has stored."""
    outcome: Outcome
    exit: int | None = None
    note: str = ""
    start: float
    end: float
    deadline: float = 0
    max_mb: int = 0
    bmc_login: Literal["", "accepted", "refused"] = ""


class Progress(Record):
    stage: str = ""
    step: str = ""
    loaded: bool = False
    remaining: float = 0
    """The seconds that the job should still take."""
    gauges: dict[str, float] = {}
    beat: float = 0
    """When the host last showed life, by the controller's clock."""


JobState = Literal[
    "ordered", "running", "done", "stopped", "rebooted", "died", "locked", "unreachable"
]


RETEST_PREFIX = "again-"


class Retest(Record):
    """The steps of a stage that are repeated, under `RETEST_PREFIX` and with these settings."""

    steps: list[str]
    settings: dict[str, int] = {}


class SoakRail(Record):
    index: int
    label: str
    device: str
    port: int
    pci: str
    cpus: str
    route: list[str]
    """perftest's options for RoCE."""
    gbps: float


class SoakHost(Record):
    name: str
    address: str
    rails: dict[str, SoakRail]
    """Those that were up before the burn, as `rail3`."""


class Rotation(Versioned):
    """The hosts that load each other's rails during the burn. It is stored before any begins."""

    groups: list[list[SoakHost]]


class Job(Versioned):
    """One detached batch of steps on one host. Its evidence is stored before it is marked over."""

    name: str
    wave: str
    stages: list[str]
    delay: float = 0
    phase: Phase = "opening"
    trials: list[dict[str, Any]] = []
    """This host's part in each trial of a round. A role reads it as `accept_trial`."""
    soak: dict[str, Any] = {}
    """This host's part in the burn's rotation. A role reads it as `accept_soak`."""
    retests: dict[str, Retest] = {}
    """By stage. Set if the job only measures again."""
    state: JobState = "ordered"
    boot_id: str = ""
    """Set once the host has started the job."""
    seen: float = 0
    """When the host last answered or, until it has, when the job was ordered."""
    clock_offset: float = 0
    """How far the host's clock is ahead of the controller's, in seconds."""
    error: str = ""
    missed: float = 0
    """When it first failed to answer after `seen`."""
    progress: Progress = Progress()
    steps: list[StepRecord] = []

    @property
    def over(self) -> bool:
        return self.state not in ("ordered", "running")

    @property
    def began(self) -> bool:
        return bool(self.boot_id)

    @property
    def always(self) -> bool:
        """It runs even once the run is stopped."""
        return self.phase == "closing" or bool(set(self.stages) & set(ALWAYS))

    @property
    def loads(self) -> bool:
        stages = (STAGES[stage] for stage in self.stages if stage != DISCOVERY)
        return self.phase != "closing" and any(stage.loads for stage in stages)

    @property
    def cut_short(self) -> bool:
        return self.state != "done" or any(s.outcome in ("guarded", "stuck") for s in self.steps)


class JobSpec(Versioned):
    """A job as the host was told of it, less its secrets and the files that it carried."""

    work: dict[str, Any]


class TrialOrder(Record):
    lane: str
    kind: Literal["pair", "cross", "all", "narrow"]
    hosts: tuple[str, ...]


class Search(Versioned):
    """The rounds of a multi-node stage. Each is stored before any host is told of it."""

    stage: str
    entrants: list[str]
    failed: list[str]
    """The entrants that had a FAIL when the stage began."""
    rounds: list[list[TrialOrder]] = []
    gone: list[str] = []
    over: bool = False

    def job_name(self, part: int | Phase) -> str:
        """Of a round, counted from 1, or of the opening or the closing."""
        return f"{self.stage}-{part}"


class HostResults(Versioned):
    checks: list[CheckResult] = []
    durations: dict[str, float] = {}


class Pruned(Versioned):
    """The raw output that `accept prune` dropped from a host's folder."""

    files: list[str] = []


class RunResults(Versioned):
    finished: bool = False
