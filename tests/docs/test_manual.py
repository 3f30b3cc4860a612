"""The manual's links lead somewhere, and its commands work."""

import re
import shutil
import subprocess

import pytest
import typer

from acceptance import cli
from acceptance.config import SHIPPED
from acceptance.config.stages import STAGES
from acceptance.config.variables import Variables
from tests.support.manual import PAGES, ROOT, commands
from tests.support.site import Site

EXAMPLES = [
    pytest.param(args, id=f"{page.stem}: {' '.join(args)}")
    for page in PAGES
    for args in commands(page)
]
TUTORIAL = ROOT / "docs/getting-started.md"
ON_STORED_RUNS = {"report", "defects", "repro", "bundle", "sign", "verify", "repair", "waive"}
ON_STORED_RUNS |= {"diff", "rejudge", "logs"}
OF_THE_READER = re.compile(r"\d{8}T|-lab:|suite\.yml|-K|^local$|vendor\.key|^-f$")
"""A run, a file, a password or a machine that only the reader has."""


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text())
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_each_link_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), anchor


@pytest.mark.parametrize("readme", ["README.md", "README.zh.md"])
def test_the_readme_leads_to_every_page(readme):
    linked = set(re.findall(r"\(docs/([\w-]+\.md)", (ROOT / readme).read_text()))
    assert linked == {page.name for page in ROOT.glob("docs/*.md")}


@pytest.mark.parametrize("args", EXAMPLES)
def test_each_command_has_those_arguments(args, site, monkeypatch):
    name, *rest = args
    monkeypatch.chdir(site.folder)
    for file in filter(re.compile(r"[\w/-]+\.[a-z]+").fullmatch, rest):
        site.write(file, "")
    command = typer.main.get_command(cli.app_for(name)).commands[name]

    assert command.make_context(name, rest).args == []


@pytest.fixture(scope="module")
def tested(tmp_path_factory):
    """Two runs of the faulty demo rack, which stands in for every rack of the manual."""
    site = Site(tmp_path_factory.mktemp("manual"))
    site.write("inventory/rack.yml", (SHIPPED / "inventory/rack13.yml").read_text())
    site.run("--stage=pcie,cpu,integrity,burn")
    site.run("--stage=pcie")
    return site


@pytest.mark.parametrize(
    "page", [p for p in PAGES if p != TUTORIAL and any(commands(p))], ids=lambda p: p.stem
)
def test_the_commands_run_in_the_order_of_their_page(tested, page, tmp_path):
    """A `run` stops at its dry run. The other commands have tests with hosts of their own."""
    shutil.copytree(tested.folder, tmp_path, dirs_exist_ok=True)
    for args in commands(page):
        args = [re.sub(r"^(rack\d*|ascend01|nvl72)\b", "rack", word) for word in args]
        if args[0] in {"run", *ON_STORED_RUNS} and not any(map(OF_THE_READER.search, args)):
            args += ["--dry-run"] * (args[0] == "run")
            done = Site(tmp_path).accept(*args, errors="replace" if "xlsx" in args else "strict")
            assert done.returncode in (0, 1), (args, done.stderr)
            assert "Traceback" not in done.stderr


@pytest.mark.slow
def test_the_tutorial_goes_from_a_delivery_sheet_to_a_signed_pdf(site):
    text = TUTORIAL.read_text()
    site.write("delivery.csv", re.search(r"```csv\n(.*?)```", text, re.DOTALL)[1])
    fault, statuses = re.search(r"delete the last line, `(.*?)`", text)[1], []
    for args in commands(TUTORIAL):
        if args[0] == "repair":
            *kept, last = (site.folder / "inventory/rack7.yml").read_text().splitlines(True)
            assert last.strip() == fault
            site.write("inventory/rack7.yml", "".join(kept))
        statuses.append(site.accept(*args).returncode)
        if args[0] == "verify":
            break

    assert statuses == [0, 1, 0, 0, 0, 0, 0, 0, 0]
    [pdf] = site.folder.glob("reports/rack7/pdf/*/hosts/gpu04.pdf")
    printed = subprocess.check_output(["pdftotext", pdf, "-"], text=True)
    assert all(word in printed for word in ("ACCEPTED", "SN4711004", "Li Wei", "row remapped"))


MANUAL = "".join(page.read_text() for page in ROOT.glob("docs/*.md"))


def test_each_setting_check_and_finding_that_is_named_exists():
    reference = "".join(page.read_text() for page in ROOT.glob("docs/reference/*.md"))
    named = set(
        re.findall(rf"(?<![\w/.-])((?:run|{'|'.join(STAGES)})\.[a-z_]+)\b(?![*.]\w|\*)", MANUAL)
    )
    files = {name for name in named if name.endswith((".json", ".yml", ".md", ".log", ".py"))}
    assert len(named) > 40
    others = {"rdma.built_in", "memory.is_allowed"}  # A key of profiles, and one of DCGM.
    assert {name for name in named - files - others if f"`{name}`" not in reference} == set()


def test_each_inventory_variable_is_named():
    short = {name: name.replace("accept_bmc", "`") + "`" for name in Variables.model_fields}
    ours = [name for name in Variables.model_fields if name.startswith("accept_")]
    assert [name for name in ours if name not in MANUAL and short[name] not in MANUAL] == []


def test_each_option_that_is_named_exists():
    groups = (typer.main.get_command(cli.app_for(name)).commands[name] for name in cli.COMMANDS)
    options = {o for own in groups for p in own.params for o in (*p.opts, *p.secondary_opts)}
    of_other_programs = {
        "--use_cuda",
        "--mpi",
        "--dg",
        "--bw",
        "--json",
        "--security-opt",
        "--help",
    }
    named = set(re.findall(r"`(--[\w-]+)", MANUAL))
    assert named - options - of_other_programs == set()
