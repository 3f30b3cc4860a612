"""Writes docs/reference/, from what `accept explain` prints. `make docs` calls it."""

# ruff: noqa: E501

import re
from itertools import groupby
from pathlib import Path

from acceptance.config import profile, roles
from acceptance.report import reference
from acceptance.report.figures import bounds, exact
from acceptance.report.reference.messages import EFFECTS
from acceptance.report.wording import metric, say
from tests.faults import page as faults
from tests.faults.page import row, table

FOLDER = Path(__file__).parents[2] / "docs" / "reference"


def opening(topic, source, said):
    return (
        f"# {topic.title()}\n\n<!-- `make docs` writes this page from {source}. -->\n\n{said}\n"
        f"`accept explain {topic}` lists them in the terminal, and `accept explain NAME` shows one.\n"
    )


def entries(topic):
    return list(reference.TOPICS[topic](()))


def grouped(topic):
    return groupby(entries(topic), lambda entry: entry.group)


def cell(fact):
    """Markdown would take some of the words outside backticks for markup."""
    text = fact if isinstance(fact, str) else "; ".join(fact)
    escaped = re.sub(r"`[^`]*`|([<*\[])", lambda m: f"\\{m[1]}" if m[1] else m[0], text)
    return escaped.replace("|", r"\|")


def stage_heading(name):
    return f"\n## `{name}`\n\n{roles.summary(name)}.\n"


def settings():
    said = (
        "Give a setting under `settings` in a plan, as `--set burn.seconds=6h`, or as the inventory variable\n"
        "`burn_seconds`. A list is written with commas. The last column has the shipped plans that change the default."
    )
    parts = [opening("settings", "roles/*/meta/argument_specs.yml", said)]
    for section, own in grouped("settings"):
        parts += [stage_heading(section)]
        parts += [table(("Setting", "Default", "Meaning", "Values", "Plans"), map(setting, own))]
    return "".join(parts)


def setting(entry):
    facts = entry.facts
    default = facts["default"].replace(",", ", ")
    also = f" Also used by {facts['also_for']}." if facts["also_for"] else ""
    cells = default, entry.summary + also, facts["values"], facts["in_plans"]
    return row(f"`{entry.name}`", *map(cell, cells))


def checks():
    said = (
        "What must hold for each check to pass. A check runs only on the hosts to which it applies. A stage that measures a\n"
        "doubtful speed again adds `STAGE.retest`. `STAGE.host` says that the host was lost, busy or stopped, and\n"
        "`STAGE.rejudged` that a new profile lifted a FAIL. Each check of the site's own is `site.NAME`."
    )
    parts = [opening("checks", "the names of the rules", said)]
    for stage, own in grouped("checks"):
        rows = [row(f"`{e.name}`", cell(e.summary), e.facts["vendor"]) for e in own]
        parts += [stage_heading(stage), table(("Check", "Passes if", "Only on"), rows)]
    return "".join(parts)


def metrics():
    said = (
        "These names are the keys under `limits` in a profile, and the `name` of each measurement in the JSON report.\n"
        "A speed has a better direction, and is also compared with its peers. Its gap is the least distance from their\n"
        "median at which it stands out. A host can be accepted without a limit for a speed that is marked as a detail."
    )
    peers = {"devices": "all devices", "places": "the same place", "hosts": "whole hosts"}
    rows = []
    for entry in entries("metrics"):
        own = metric(entry.name)
        speed = [own.better, f"{exact(own.gap * 100)}%", peers[own.alike]]
        speed[0] = f"{own.better} (detail)" if own.incidental else own.better
        cells = own.title, own.unit, *(speed if own.better else [""] * 3)
        rows.append(row(f"`{entry.name}`", *map(cell, cells)))
    titles = "Metric", "Meaning", "Unit", "Better", "Gap", "Peers in like hosts"
    return opening("metrics", "the catalogue", said) + table(titles, rows)


def findings():
    said = "Each finding by its code. A word in CAPITALS is filled in from the evidence."
    marks = {say(f"explain.{flag}"): flag.replace("_", " ") for flag in EFFECTS}
    parts = [opening("findings", "the catalogue", said)]
    parts += [table(("Mark", "Meaning"), [row(f"*{mark}*", text) for text, mark in marks.items()])]
    for prefix, own in grouped("findings"):
        rows = [
            row(
                " ".join([f"`{e.name}`", *(f"*{marks[text]}*" for text in e.facts["effect"])]),
                *map(cell, (e.summary, e.facts["causes"], e.facts["action"])),
            )
            for e in own
        ]
        titles = "Code", "Message", "Likely causes", "What to do"
        parts += [f"\n## `{prefix}`\n", table(titles, rows)]
    return "".join(parts)


def profiles():
    said = (
        "The shipped profiles. All but `auto` and `cpu-only` expect a BMC. An empty cell is not in the profile: that figure\n"
        "comes from the host, or is not compared. No profile has been run against its hardware."
    )
    shipped = [profile.load(entry.name) for entry in entries("profiles")]
    alike = {}
    for own in shipped:
        for name, limit in own.limits.items():
            key = f"`{name}`", f"{bounds(limit)} {metric(name).unit}", cell(limit.source)
            alike.setdefault(key, []).append(f"`{own.name}`")
    limits = [
        row(name, bound, ", ".join(own), source)
        for (name, bound, source), own in sorted(alike.items())
    ]
    titles = (
        "Profile",
        "Hardware",
        "Chips",
        "MiB",
        "SMs",
        "Watts",
        "PCIe",
        "Links a chip",
        "RDMA ports",
    )
    return "".join(
        [
            opening("profiles", "profiles/*.yml and the model table", said),
            table(titles, map(hardware, shipped)),
            "\n## Limits\n\nThe limits that the profiles set. Other speeds are judged by their rated figures and their peers.\n",
            table(("Metric", "Limit", "Profiles", "Source"), limits),
        ]
    )


def hardware(own):
    figures = [""] * 6
    if chip := own.accelerator:
        slot = [chip.pcie_generation, chip.pcie_width and f"x{chip.pcie_width}"]
        pcie = "C2C" if chip.c2c else " ".join(str(part) for part in slot if part)
        watts = chip.power_limit_w and f"{chip.power_limit_w:g}"
        links = [chip.links, "all to all" if chip.all_to_all else None]
        joined = ", ".join(str(part) for part in links if part is not None)
        figures = [chip.count, chip.memory_mib, chip.sm_count, watts, pcie, joined]
    ports = ""
    if rdma := own.rdma:
        kind = "RoCE" if rdma.link_layer == "ethernet" else "InfiniBand"
        ports = f"{rdma.count} {kind}, {rdma.rate_gbps:g} Gb/s"
    return row(f"`{own.name}`", cell(own.description), *(f or "" for f in figures), ports)


PAGES = {
    **{page.__name__: page for page in (settings, checks, metrics, findings, profiles)},
    "faults": faults.text,
}

if __name__ == "__main__":
    for name, page in PAGES.items():
        (FOLDER / f"{name}.md").write_text(page())
