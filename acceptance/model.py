"""The vocabulary of results. These classes are also the stored and the published JSON."""

from collections.abc import Iterable
from datetime import date, datetime
from enum import StrEnum
from hashlib import sha256
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field, model_validator

from acceptance.errors import UsageError as UsageError
from acceptance.phrases import Phrase, Said, said

SCHEMA = 2
PROBE = "accept-probe"
"""Our own test of GPUs, which also stands in for the vendor's tools."""


class Status(StrEnum):
    PASS = "PASS"
    WARN = "WARN"
    FAIL = "FAIL"
    """A defect is shown."""
    ERROR = "ERROR"
    """There is no usable evidence."""
    SKIP = "SKIP"


SEVERITY = (Status.SKIP, Status.PASS, Status.WARN, Status.ERROR, Status.FAIL)


def worst(statuses: Iterable[Status]) -> Status:
    return max(statuses, key=SEVERITY.index, default=Status.SKIP)


class Verdict(StrEnum):
    ACCEPTED = "ACCEPTED"
    REJECTED = "REJECTED"
    INCOMPLETE = "INCOMPLETE"
    PARTIAL = "PARTIAL"
    UNTESTED = "UNTESTED"


class Record(BaseModel):
    model_config = ConfigDict(frozen=True, serialize_by_alias=True, validate_by_name=True)


class Versioned(Record):
    """A record that is a file of its own."""

    schema_version: int = Field(default=SCHEMA, alias="schema", le=SCHEMA)


class Digested(Record):
    """A record that is known by its contents. A field that is added later changes no digest."""

    @property
    def digest(self) -> str:
        return sha256(self.model_dump_json(exclude_defaults=True).encode()).hexdigest()[:24]


class Limit(Record):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)

    min: float | None = None
    max: float | None = None
    source: str
    rated: bool = Field(default=False, exclude_if=lambda rated: not rated)
    """A loose share of a rated figure: meeting it excuses nothing."""
    phrase: Phrase | None = Field(default=None, exclude_if=lambda phrase: not phrase)
    """`source`, for a translation."""

    @model_validator(mode="before")
    @classmethod
    def _with_phrase(cls, given: object) -> object:
        if isinstance(given, dict) and isinstance(source := given.get("source"), Said):
            return given | {"phrase": source.phrase}
        return given

    @property
    def said(self) -> str:
        return said(self.source, self.phrase)

    def allows(self, value: float) -> bool:
        return (self.min is None or value >= self.min) and (self.max is None or value <= self.max)


class Measurement(Record):
    name: str
    subject: str = ""
    value: int | float
    unit: str
    limit: Limit | None = None
    again: int | float | None = None
    """The second reading, if its step was repeated."""
    usual: int | float | None = None
    """The median of its peers, if it had enough."""
    group: str | None = Field(default=None, exclude_if=lambda group: not group)
    """Where a host has unlike parts: what a part must share with this one to be its peer."""


class Waiver(Digested):
    """Somebody's decision to accept a host in spite of a FAIL."""

    host: str
    finding: str
    """The finding's code."""
    subject: str | None = None
    metric: str | None = None
    kind: str | None = None
    """These three narrow it to one part, one figure and one kind of fault."""
    reason: str = Field(min_length=1)
    name: str = Field(min_length=1)
    expires: date
    """Its last day, in UTC."""


class Location(Record):
    """Where a part is in an NVL72 rack."""

    tray: int | None = None
    """Counted among the compute trays."""
    slot: int | None = None
    """Counted among all that the rack holds."""
    module: int | None = None
    """Of a GPU, within its tray."""


class Tray(Record):
    """What a host's GPUs say of the rack that they are in."""

    location: Location = Location()
    rack_serial: str = ""
    domain: str = ""
    """Their NVLink domain, as `CLUSTER_UUID.CLIQUE`. Empty unless all give the same."""
    modules: dict[str, int] = {}
    """By PCI address."""


class Finding(Record):
    code: str
    status: Status
    subject: str = ""
    message: str
    causes: str = ""
    action: str
    params: dict[str, str | int | float] = {}
    """What filled the catalogue's message."""
    phrases: dict[str, Phrase] = Field(default={}, exclude_if=lambda phrases: not phrases)
    """Those of `params` that have parameters of their own, for a translation."""
    kind: str = Field(default="", exclude_if=lambda kind: not kind)
    """Tells faults with one code apart, as an Xid's number does."""
    found_on: str = Field(default="", exclude_if=lambda host: not host)
    """The host's name then, if its part has moved or the host was renamed."""
    hosts: list[str] = []
    """For a fault that belongs to no one host: those that it involves."""
    location: Location | None = Field(default=None, exclude_if=lambda location: not location)
    """Set in a report, on a tray of an NVL72 rack."""
    waiver: Waiver | None = None
    quotes: "Finding | None" = None
    """Another whose message is among `params`, so that a translation can reach it."""

    @property
    def told(self) -> str:
        """`GPU 3: is not on the bus`, as it is stored."""
        return ": ".join(filter(None, (self.subject, self.message)))

    def quoting(self, other: "Finding") -> "Finding":
        return self.model_copy(update={"quotes": other})

    def defect_id(self, host: str) -> str:
        """The same for the same fault of the same place, in any run and any stage."""
        place = (self.found_on or host, self.code, self.subject, str(self.params.get("metric", "")))
        return "D-" + sha256(("\0".join(place) + self.kind).encode()).hexdigest()[:8]


class Series(Record):
    """One curve: a metric of one subject."""

    name: str
    subject: str
    unit: str
    points: list[tuple[float, float]]
    x: Literal["seconds", "bytes", "requests", "tokens"] = "seconds"


class Matrix(Record):
    """A metric for each pair, such as from GPU (row) to GPU (column)."""

    name: str
    unit: str
    rows: list[str]
    columns: list[str]
    cells: list[list[float | None]]


PartKind = Literal[
    "chassis", "board", "bmc", "cpu", "dimm", "accelerator", "nic", "cable", "disk", "psu"
]


class Part(Record):
    kind: PartKind
    slot: str
    model: str = ""
    serial: str = ""
    uuid: str = Field(default="", exclude_if=lambda uuid: not uuid)
    firmware: str = ""


class FarEnd(Record):
    """Where the cable of one rail ends. `switch` is empty if that is not known."""

    rail: str
    """As `rail3`."""
    label: str
    """The host's port, as findings name it."""
    names: list[str] = []
    """What a cable plan may call that port."""
    switch: str = ""
    """Its GUID, or its chassis id in LLDP."""
    switch_name: str = ""
    """The same as `switch`, unless it was given a name of its own."""
    port: str = ""

    @property
    def place(self) -> str:
        """`leaf3 port 12`."""
        return f"{self.switch_name} port {self.port}" if self.switch else ""

    @property
    def cable(self) -> str:
        """`mlx5_3 port 1 (0000:5e:00.0) to leaf3 port 12`, as far as that is known."""
        return f"{self.label} to {self.place}" if self.switch else self.label


class Answer(Record):
    """What one device made of some work. A like device must make the same of it, bit for bit."""

    subject: str
    work: str
    """With `seed`, all that the digests depend on: the model, the driver and the amount."""
    seed: int
    digests: dict[str, str]
    """By unit."""


class CheckResult(Record):
    stage: str
    check: str
    status: Status
    run: str = ""
    measurements: list[Measurement] = []
    findings: list[Finding] = []
    evidence: list[str] = []
    """Raw output, relative to the inventory's report folder."""
    series: list[Series] = []
    matrices: list[Matrix] = []
    parts: list[Part] = []
    versions: dict[str, str] = {}
    tool: str = ""
    """Where one of several may have given the figures."""
    answers: list[Answer] = []
    tray: Tray | None = Field(default=None, exclude_if=lambda tray: not tray)
    far_ends: list[FarEnd] = Field(default=[], exclude_if=lambda ends: not ends)
    seats: dict[str, str] = Field(default={}, exclude_if=lambda seats: not seats)
    """Where devices sit, by PCI address: `module 4` on a baseboard, or `slot 28`."""

    @property
    def is_whole_stage(self) -> bool:
        """It stands in for the checks of a stage that has not been judged."""
        return self.check == self.stage

    @property
    def is_stage_note(self) -> bool:
        """It says why the whole stage has no result."""
        return self.is_whole_stage and self.status is Status.SKIP

    @classmethod
    def of(cls, name: str, run: str, *findings: Finding) -> "CheckResult":
        """Findings that rest on no step's output. `name` is `STAGE` or `STAGE.TOPIC`."""
        stage, status = name.partition(".")[0], worst(finding.status for finding in findings)
        return cls(stage=stage, check=name, status=status, run=run, findings=list(findings))


class Defect(Record):
    """A FAIL through time. It stays on record once it is fixed."""

    id: str
    stages: list[str]
    check: str
    finding: Finding
    """As it was last seen."""
    part: Part | None = None
    """What was in that place then."""
    evidence: list[str]
    first_run: str
    last_run: str
    fixed_in: str = ""
    """The run that showed it gone. Empty while it is open."""


class Change(Record):
    """A part that differs from what an earlier run saw in its place."""

    run: str
    before: Part | None
    after: Part | None


class Repair(Digested):
    """Work on a host that changed no serial, such as reseating a card."""

    host: str
    at: str = Field(pattern=r"^\d{8}T\d{6}Z$")
    """In the form of a run's id."""
    note: str = Field(min_length=1)
    name: str = Field(min_length=1)
    defects: list[str] = []
    """The ids of those that it fixes. A lasting defect has to be named here."""
    recorded: str = Field(default="", pattern=r"^(\d{8}T\d{6}Z)?$", exclude_if=lambda at: not at)
    """Set if that was later. The work was then done by `at`."""


class Trend(Record):
    """A speed's worst reading on one host, run by run."""

    stage: str
    name: str
    runs: list[str]
    values: list[float]


class Validation(Record):
    """A run that a host came through with nothing wrong and nothing left open."""

    run: str
    plan: str


class Tally(Record):
    """How the hosts of one run did."""

    run: str
    passed: int = 0
    failed: int = 0
    unfinished: int = 0


class Absent(Record):
    """An accelerator that is missing, as an earlier run or a like host shows it."""

    part: Part
    """With a serial only if this host is known to have held it."""
    seat: str = ""


class HostReport(Record):
    name: str
    verdict: Verdict
    profile: str
    rack: str = ""
    position: str = ""
    """Its place in the rack."""
    tray: Tray | None = Field(default=None, exclude_if=lambda tray: not tray)
    overrides: dict[str, str] = {}
    """This host's settings that differ from the plan, as STAGE.KEY."""
    durations: dict[str, float] = {}
    """The seconds that each stage really took."""
    checks: list[CheckResult]
    defects: list[Defect] = []
    absent: list[Absent] = Field(default=[], exclude_if=lambda absent: not absent)
    changes: list[Change] = []
    repairs: list[Repair] = []
    waivers: list[Waiver] = []
    """Expired ones too. One that is in force is also on its finding."""
    validated: Validation | None = None
    """The newest. Only a standing has this and `trends`."""
    trends: list[Trend] = []
    digest: str = ""
    """SHA-256 over the checksums of `evidence`, as they were when it was stored."""

    @property
    def seats(self) -> dict[str, str]:
        """The first check to say counts, so a module's number goes before its slot's."""
        return {at: seat for check in reversed(self.checks) for at, seat in check.seats.items()}

    @property
    def evidence(self) -> list[str]:
        """Every file behind a check or a defect."""
        lists = [*(c.evidence for c in self.checks), *(d.evidence for d in self.defects)]
        return sorted({path for paths in lists for path in paths})


class RackReport(Record):
    """An NVL72 rack, which is accepted as a whole."""

    name: str
    verdict: Verdict
    trays: int
    """How many the profile expects."""
    hosts: list[str]
    serial: str = ""
    domain: str = ""
    """That of most of its trays."""
    findings: list[Finding] = []
    """Its own. Those of a tray are with that host."""


class TrialReport(Record):
    """Some hosts, tried together once."""

    round: int
    kind: str
    lane: str
    """The rail, in a stage that searches each on its own."""
    metric: str = Field(default="", exclude_if=lambda metric: not metric)
    """Of `speed`, where that is not the stage's own."""
    hosts: list[str]
    speed: float | None
    good: bool
    findings: list[Finding] = []
    series: list[Series] = []
    evidence: list[str] = []


class Reasoning(Record):
    """Why the search said what it did. Trials are given by their place in `Fabric.trials`."""

    finding: Finding
    lane: str
    against: list[int]
    vouching: list[int]


class Fabric(Versioned):
    """A stage that tries hosts together."""

    stage: str
    run: str = ""
    metric: str
    unit: str
    trials: list[TrialReport] = []
    reasonings: list[Reasoning] = []
    findings: list[Finding] = []
    """Those that belong to no one host."""


class Role(StrEnum):
    TESTER = "tester"
    BUYER = "buyer"
    VENDOR = "vendor"


class Signature(Record):
    name: str = Field(min_length=1)
    time: datetime
    role: Role | None = Field(default=None, exclude_if=lambda role: not role)
    key: str = Field(default="", exclude_if=lambda key: not key)
    """The fingerprint of the signer's SSH key."""


class FleetReport(Versioned):
    inventory: str
    plan: str
    simulated: bool
    run: str
    scope: Literal["run", "standing"] = "run"
    """One run, or each stage's result across all runs, of which `run` is the newest."""
    stages: list[str]
    """Every stage of the plan, in order."""
    excluded: list[str] = []
    overrides: dict[str, str] = {}
    findings: list[Finding] = []
    hosts: list[HostReport]
    racks: list[RackReport] = Field(default=[], exclude_if=lambda racks: not racks)
    fabric: list[Fabric] = []
    timeline: list[Tally] = []
    signature: Signature | None = None
    """Set in a signed record only: the first of `signatures`."""
    signatures: list[Signature] = Field(default=[], exclude_if=lambda signatures: not signatures)
    subset_of: int | None = Field(default=None, exclude_if=lambda count: not count)
    """How many hosts the inventory has, if this report is of only some of them."""

    @property
    def signers(self) -> list[Signature]:
        return self.signatures or ([self.signature] if self.signature else [])
