# Every fixed word of the report. Findings and metrics have theirs in the catalogue.
report:
  standing: "Across all runs, by the plan {plan}: {tally}. The pages show that."
  language: en
  title: Acceptance report
  simulated: SIMULATED
  simulated_note: No hardware was tested. Every figure comes from stand-in tools.
  accepted: {one: "{accepted} of 1 host accepted", other: "{accepted} of {count} hosts accepted"}
  racks_accepted: {one: "{accepted} of 1 rack accepted", other: "{accepted} of {count} racks accepted"}
  so_far: "nothing wrong in what ran; {tally} so far"
  only_waived: "nothing but waived FAILs in what ran; {tally} so far"
  on_pages: "and {count} more, on the hosts' pages"
  hosts: {one: 1 host, other: "{count} hosts"}
  with_verdict: "{count} {verdict}"
  more: "and {count} more"
  more_hosts: "and {count} more"
  some: "{shown} and {count} more"
  footer: "{inventory}, plan {plan}, run {run}"

mark:
  colon: ": "
  comma: ", "
  item: ", "
  semicolon: "; "
  stop: ". "
  aside: "{text} ({aside})"

scope:
  run: "One run: {run}, begun {when}."
  standing: "The standing across all runs, up to {run} of {when}."
  source: "{when} ({run}), on {hosts}: {stages}"

terms:
  plan: Plan
  excluded: Excluded
  unconfigured: Not configured
  overrides: Overridden
  host_overrides: "Overridden on {hosts}"
  profile: Profile
  chassis: Chassis serial
  rack: Rack position
  rack_verdict: Its rack
  validated: Last validated
  nothing: nothing

ending:
  open: Still open
  others: {one: 1 host, other: "{count} hosts"}
  alike: "{count} more like that"
  next: Next
  defects: For each faulty part's serial, evidence and remedy
  repair: A pass alone does not clear these. Replace the part, or record its repair
  run: To test what has not passed yet
  sign: To sign for the rack
  signer: YOUR NAME

topic:
  stages: a stage
  plans: a plan
  profiles: a profile
  settings: a setting
  checks: a check
  metrics: a metric
  findings: a finding

topic_meaning:
  stages: The tests of a run, in their order
  plans: How hard to test
  profiles: What the hardware should be
  settings: What a plan, an inventory or --set can change
  checks: What each stage looks at
  metrics: The figures that a profile can limit
  findings: What can be wrong, by its code
  name: One of them, such as burn, burn.seconds or xid.memory

explain:
  own: The site's own
  shipped: Shipped with accept
  file: File
  extends: "Extends {name}"
  short_aliases: "also {it}"
  short_default: "default {it}"
  short_vendor: "{it} only"
  aliases: Also called
  needs: Needs
  needs_accelerator: accelerators
  needs_bmc: a BMC
  needs_rdma: RDMA ports
  checks: Checks
  settings: Settings
  accepts: Best verdict
  can_accept: ACCEPTED
  cannot_accept: PARTIAL, because it is no acceptance test
  excluded: Leaves out
  default: Default
  empty: empty
  values: Values
  list: a list
  seconds: "seconds ({bounds}), or a time such as 10m"
  in_plans: Plans
  value_in: "{value} in {names}"
  also_for: Also used by
  vendor: Only on
  expects: Expects
  limits: Limits
  speed: Compared
  higher: "Higher is better. It can fail from {percent}% behind {peers}."
  lower: "Lower is better. It can fail from {percent}% behind {peers}."
  peers_devices: the median of all devices of like hosts
  peers_places: the median of the same place in like hosts
  peers_hosts: the median of like hosts
  incidental: A host can be accepted without a limit for it.
  causes: Likely causes
  action: What to do
  effect: Effect
  lasting: A later pass clears this FAIL only after a new part or `accept repair`.
  blocks_load: As a FAIL or an ERROR, it keeps further load off the host.
  outlier: In a run, it is a FAIL only if a second measurement repeats it.
  site: The machine room is at fault, not the host.

rack:
  tray: "tray index {number}"
  slot: "slot {number}"
  module: "module {number}"
  unnamed: unnamed
  named: "rack {name}"
  trays: "{accepted} of {trays} trays accepted"
  with_verdict: "{verdict}: {hosts}"
  elsewhere: "not in this run: {hosts}"
  domain: "NVLink domain {domain}"

verdict:
  ACCEPTED: ACCEPTED
  REJECTED: REJECTED
  INCOMPLETE: INCOMPLETE
  PARTIAL: PARTIAL
  UNTESTED: UNTESTED

verdict_meaning:
  ACCEPTED: Every stage that the plan asks of this host ran, and none showed a defect.
  REJECTED: The evidence shows a defect.
  INCOMPLETE: Evidence is missing, so this host can be neither accepted nor rejected.
  PARTIAL: Nothing was wrong in what ran, but that does not yet prove all that an acceptance asks.
  ACCEPTED_waived: Every stage that the plan asks of this host ran. It has a defect, and is accepted under a waiver.
  PARTIAL_waived: Its only defects are waived, but that does not yet prove all that an acceptance asks.
  UNTESTED: This host has been in no run. Nothing is known of it.

state:
  PASS: PASS
  UNJUDGED: WARN
  WARN: WARN
  FAIL: FAIL
  ERROR: ERROR
  SKIP: SKIP
  NOT_RUN: NOT RUN
  VOID: VOID
  WEAKER: WEAKER
  WAIVED: WAIVED FAIL
  EXCLUDED: EXCLUDED
  NOT_APPLICABLE: N/A
  NOT_ASKED: NOT ASKED

state_meaning:
  PASS: passed
  UNJUDGED: no fault, but a speed has no limit
  WARN: warning
  FAIL: defect
  ERROR: no usable evidence
  SKIP: skipped
  NOT_RUN: blocked or unfinished
  VOID: void, since a part or the profile has changed
  WEAKER: run with less than the plan asks
  WAIVED: defect, waived
  EXCLUDED: excluded, or not configured
  NOT_APPLICABLE: not applicable
  NOT_ASKED: not asked for

heading:
  site: Faults that belong to no one host
  causes: What stands in the way
  racks: NVL72 racks
  grid: Hosts by stage
  warnings: Warnings
  findings: Findings
  stages: Stages
  parts: Parts
  versions: Versions
  actions: What to do
  evidence: Raw evidence
  fabric: Fabric
  by_cause: Findings by cause
  waived: Waived FAILs
  waivers: Waivers
  history: History
  runs: Where the results come from
  spread: Spread over the fleet
  details: Measurements and evidence
  signatures: Signatures
  trends: Trends
  timeline: Run by run

column:
  host: Host
  rack: Rack
  verdict: Verdict
  why: Why
  causes: Likely causes
  action: What to do
  serial: Serial
  kind: Part
  slot: Slot
  model: Model
  firmware: Firmware
  metric: Measurement
  value: Measured
  limit: Limit, source
  round: Round
  who: Hosts
  meaning: What it shows
  stage: Stage
  result: Result
  run: Run
  date: Date
  took: Took
  lowest: Lowest
  median: Median
  highest: Highest
  shape: Spread
  worst: Worst
  its_value: Its value
  its_limit: Its limit
  validated: Validated
  course: Run by run
  newest: Newest
  change: Change
  period: Period

finding:
  none: No defect, error or warning was found.
  none_now: No defect, error or warning stands now. Earlier FAILs are under History.
  serial: "serial {serial}"
  untested: has been in no run
  untested_action: Run them, with `accept run --failed`.
  in_all: "{count} in all."
  ditto: "as {host}"
  others: {one: 1 more finding, other: "{count} more findings"}
  waived: {one: 1 waived FAIL, other: "{count} waived FAILs"}
  involves: "Involves {hosts}"
  not_asked: "not asked for: {stages}"
  warnings: {one: 1 warning, other: "{count} warnings"}
  unjudged:
    one: "1 speed was measured but not judged: no limit is set, and there are too few hosts to compare."
    other: "{count} speeds were measured but not judged: no limit is set, and there are too few hosts to compare."

waiver:
  in_force: "waived by {name} until {expires}: {reason}"
  expired: "the waiver by {name} expired on {expires}, and no longer counts: {reason}"
  unused: "the waiver by {name} runs until {expires}, but no FAIL needs it now: {reason}"

waiver_state:
  in_force: IN FORCE
  expired: EXPIRED
  unused: NOT NEEDED

history:
  fail: earlier FAIL
  change: changed part
  repair: repair
  failure: "{stages}: {said} ({id})"
  open: No later run has shown it gone.
  replaced: "Fixed: the part was replaced, and the test passed on {when}."
  repaired: "Fixed: after a repair, the test passed on {when}."
  changed: "Gone: after a change to the host, the test passed on {when}."
  passed: "Gone: the test passed on {when}, with no repair or changed part on record."
  by: "{note} (recorded by {name})"
  by_later: "{note} (done by then, and recorded by {name} on {when})"
  added: "{kind} at {slot} is new: {part}"
  removed: "{kind} at {slot} is gone: {part}"
  differs: "{kind} at {slot}: {differences}"
  model: "model {before} became {after}"
  serial: "serial {before} became {after}"
  firmware: "firmware {before} became {after}"

trend:
  note: The worst reading of each run that measured it in the same way. The rule is their median.
  never: never
  passed: passed
  failed: failed
  unfinished: busy or unfinished
  tally: "{when}: {passed} passed, {failed} failed, {unfinished} busy or unfinished"

certificate:
  tools: "Tested with {tools}"
  total: Time under test
  digest: Evidence digest (SHA-256)
  tester: Tested by
  buyer: For the buyer
  vendor: For the vendor
  signer: Signed by
  title: Test certificate
  summary: Acceptance summary
  with_waiver: with a waiver
  setting: "the setting {name}"
  symptoms: {one: with 1 more finding, other: "with {count} more findings"}
  more: "and {count} more, on the host's page"
  untested: What was not tested
  not_judged: "measured but not judged, as no limit is set and there are too few hosts to compare: {names}"
  beyond: Nothing outside the plan was tested. The results hold for these parts and versions, at these times.
  figures: Figures and limits
  figures_note: >-
    Of several readings the worst is shown, beside its own limit. "Peers" marks a limit that comes from other hosts or devices
    here, and from no contract or rating. The host's page has the other figures. No PASS vouches for one that has no limit.
  of: "worst of {count}"
  all: "all {count}"
  again: "then {value}"
  limit: Limit
  no_limit: none
  peers: "Peers:"
  usual: "its peers' median is {value}"
  within: MET
  retested: MET ON RETEST
  outside: NOT MET
  failed: FAIL
  unjudged: NOT JUDGED
  lines: {one: One device., other: "A line for each of {count} devices."}
  dashed: "The dashed line is the limit, {limit}."
  burn: Burn
  burnt: "Measured under load for {length}."
  with_details: Print these too

signing:
  role: "{name} ({role})"
  tester: tester
  buyer: buyer
  vendor: vendor
  final: "{signed}. Later runs do not change this record."
  added: "If this is a copy, send these files back, to be put in the same folder of the original:"
  record: "Record {id}, checksum"
  check: The keys signed the record, and not this sheet. "accept verify" checks the record, and shows every signature that it has.
  draft: No key has signed this.
  name: Name
  signature: Signature
  subset_term: SUBSET
  subset: "only {count} of the inventory's {total} hosts. This says nothing of the others, nor of the rack as a whole"

filter:
  text: Host, stage, GPU 3, serial, defect id
  any: Any verdict
  shown: "{shown} of {count} hosts"

spread:
  note: The median is in the middle, with at least 15% to each side. A red line is a limit.
  others: {one: 1 other figure, other: "{count} other figures"}

reading:
  count: "{count} readings"
  range: "{low} to {high}"
  at_least: "≥ {min}"
  at_most: "≤ {max}"
  worst: "worst: {subject}"
  varies: limits differ by device
  within: within the limit
  outside: {one: outside, other: "{count} outside"}
  unjudged: not judged
  of_run: "These figures are from {when}. A finding with another date is from another run."
  apart: "far from its peers' {median}"

chart:
  others: {one: 1 other, other: "{count} others"}
  limit: "limit {limit}"

evidence:
  from: From
  none: No single line of the stored output shows this. The whole output is at the end of the stage.
  files: Whole output of each check (gzip files)

duration:
  instant: under 1 s
  seconds: "{seconds} s"
  minutes: "{minutes} min {seconds} s"
  hours: "{hours} h {minutes} min"

axis:
  seconds: seconds
  minutes: minutes
  hours: hours
  bytes: message size
  requests: concurrent requests
  tokens: output tokens/s

heat:
  direction: From row to column.
  scale: "Worse than the median of {median} by"
  distance: "Away from the median of {median} by"
  under: "under {percent}%"
  over: "{percent}% or more"

fabric:
  method: >-
    Hosts are tried in pairs. A bad trial makes both hosts suspects. A host is accused only when it
    is bad with partners that are good with others.
  hosts: Hosts
  lanes: Rails
  rounds: Rounds
  trials: Trials
  bad: Bad trials
  typical: Median pair
  lane_map: Hosts by rail
  host_map: Hosts
  lane_map_note: Each host's best trial, since a pair is as slow as its slower host. ✕ is bad, ? gave no figure.
  pair_map: Pairs
  pair_map_note: The worst trial of each pair that was tried, in its slower direction.
  worst_hosts: "These are the worst {shown} of {count} hosts."
  overview: The whole fleet
  overview_note: A column for each host and a row for each rail. Bad ones are darkest, and untried ones white.
  median_pair: {one: the good pair, other: "median of {count} good pairs"}
  median_group: {one: the good group, other: "median of {count} good groups"}
  accusations: Who is accused, and why
  no_accusation: Nobody is accused.
  more_accusations: "{count} more. Each host's page has its reasoning."
  how_found: "How {stage} found it"
  groups: Hosts together
  pair: "{one} with {other}"
  cross: "{one} with {other}, across switches"
  together: "{count} together: {hosts}"
  no_figure: no figure
  slow: "too slow beside the median pair, which reaches {typical}"
  vouches: "vouches for {hosts}"
  sound: "nothing was wrong with {hosts} here"
  past: Tried again since.
  untold: {one: One more trial is not shown., other: "{count} more trials are not shown."}

part:
  chassis: Chassis
  board: Board
  bmc: BMC
  cpu: CPU
  dimm: DIMM
  accelerator: Accelerator
  nic: NIC
  disk: Disk
  cable: Cable
  psu: Power supply

sheet:
  hosts: Hosts
  racks: Racks
  rack: Rack
  rack_serial: Rack serial
  domain: NVLink domain
  defects: Defects
  site_problems: Site and set-up problems
  checks: Checks
  measurements: Measurements
  parts: Parts
  cables: Cables
  port: Port
  switch: Switch
  switch_port: Switch port
  switch_id: Switch GUID
  id: ID
  state: State
  host: Host
  chassis_serial: Chassis serial
  position: Rack position
  slot: Slot
  model: Model
  part_serial: Part serial
  code: Code
  finding: Finding
  action: What to do
  stages: Stages
  first_seen: First seen
  last_seen: Last seen
  closure: Fixed or waived
  evidence: Evidence
  note: Note
  owner: Kind
  subject: Subject
  verdict: Verdict
  stage: Stage
  check: Check
  status: Status
  run: Run
  terms: Terms
  why: Why
  digest: Evidence digest
  metric: Measurement
  value: Measured
  unit: Unit
  at_least: At least
  at_most: At most
  source: Source of the limit
  kind: Part
  firmware: Firmware
  open: open
  waived: waived
  fixed: fixed
  site: site
  setup: set-up
  cause: Cause
  part: Part
  symptoms: Symptoms
  lines: Shown by
  cable_serial: Cable serial
  ids: IDs
  own_test: site's test
  chassis: "chassis {serial}"
  not_among: "missing from this list: {present}"
  repair_hint: "After a repair: accept repair {inventory} HOST --finding ID --note TEXT --name PERSON, then accept run {inventory} --failed. A row's first ID covers its symptoms."
  fixed_in: "gone in run {run}"
  waived_by: "waived by {name} until {expires}: {reason}"

document:
  no_defect: No defect is on record.
  none_for_vendor: No defect is for the vendor.
  signed: "Signed by {name} on {time:%Y-%m-%d %H:%M} UTC"
  not_accepted: "NOT accepted, {verdict}: {hosts}"
  with_waiver: "With a waiver: {hosts}"
  record: "Record {id}: {path}"
  checksum: "Checksum: {checksum}"
  key: "Key: {key}"
  unsigned: "UNSIGNED: no key signed this record, so anyone could have written it."
  masked: "A password or a token was replaced by [secret] in: {files}"
  contents: |
    hosts/{host}.html: the host's page, with links to the logs
    defects.csv: each faulty part, with its slot, serial, symptoms and what to do
    reproduce.txt: the commands, and the lines of output behind each finding
    runs/: what the tools printed, in gzip files
    vendor/: the vendor's own report, if it was fetched
    report.json: the results
    SHA256SUMS: check every file with `sha256sum -c SHA256SUMS`

diff:
  simulated: SIMULATED hosts. These results say nothing of real hardware.
  only: "Only in {side}: {hosts}"
  none: Nothing differs.
  outcome: Outcome
  version: Version
  setting: Setting
  part: Part
  measurement: Measurement
  coverage: On one side only
  change: Change
  hosts: Hosts
  worse: worse
  better: better
  all: "all {count}"
  more: "... and {count} more, which --all shows."

repro:
  trial: "A trial of {count} hosts. Start this script on all of them at once, with the host's name as its argument."
  title: "{check} on {host}: {status} in run {run}"
  end_of: "No line names it. The end of {path}:"
  not_reached: not reached
  builtin: "{tool} is built into accept, and is not installed on the host."
  container: "In the image {image}. Put an empty folder in place of its work folder."
  files: "It needs these files in its folder: {files}"
  secret: "Set {name} to the inventory's {variable} first."
  sampler: "Beside it, every {seconds:g} s: {command}"
  run_again: "As a run, which counts for the standing: {command}"
  multi_node: This check needs its partners to run their halves at the same time, so --execute cannot repeat it.
  growth: This check judges what the run's loads left behind, so --execute cannot repeat it.
  compared: This result does not follow from these commands alone, so --execute cannot repeat it.
  never_ran: No command of this check ran, so --execute cannot repeat it.
  came_back: The fault came back.
  other_fault: The fault did not come back, but the check shows another.
  gone: The fault did not come back. The standing is unchanged.
  still_sound: The check passed again.
  cannot_tell: There is no telling whether the fault came back, because the evidence is not usable.
