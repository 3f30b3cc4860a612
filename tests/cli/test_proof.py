"""sign, verify, bundle and repro, on one run of a simulated rack."""

import gzip
import json
import re
import shutil
import subprocess
import tarfile
from urllib.parse import unquote

import pytest
from typer.testing import CliRunner

from acceptance.cli import app_for
from acceptance.model import UsageError
from acceptance.store import checksums, signatures
from acceptance.store.records import JobSpec
from acceptance.store.run import RunFolder
from tests.support import manual
from tests.support.lab import needs_lab
from tests.support.site import ACCEPT, Site

NARROW = {"kind": "pcie_narrow", "gpu": 3, "width": 8}


def describe(site, *faults):
    own = {"accept_rack": "a01", "accept_position": "U21", "accept_tool_path": site.tools}
    site.simulated({"bad": list(faults), "neighbour": []}, **own)


@pytest.fixture(scope="module")
def tested(tmp_path_factory):
    describe(site := Site(tmp_path_factory.mktemp("proof")), NARROW)
    site.run("--stage=pcie")
    return site


@pytest.fixture
def reports(tested, tmp_path, monkeypatch):
    """A copy for this test to change."""
    describe(tested, NARROW)
    monkeypatch.setenv("ACCEPT_REPORTS", str(tmp_path))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    monkeypatch.setenv("COLUMNS", "300")  # A finding stays on one line.
    ignored = shutil.ignore_patterns(".simulated")
    return shutil.copytree(tested.reports, tmp_path / "rack", ignore=ignored)


def accept(*args):
    return CliRunner().invoke(app_for(args[0]), list(map(str, args)), catch_exceptions=False)


def contents(folder):
    return {p: checksums.of_file(p) for p in folder.rglob("[!.]*") if p.is_file()}


def dead_links(folder):
    links = [
        page.parent / unquote(link)
        for page in folder.rglob("*.html")
        for link in re.findall(r'href="(?!data:)([^"#]+)', page.read_text())
    ]
    assert any(link.suffix == ".gz" for link in links)
    return [link for link in links if not link.is_file()]


def unpacked(done, folder):
    subprocess.run(["tar", "-xf", done.stdout.strip(), "-C", folder], check=True)
    return next(folder.glob("bad-*"))


def test_a_defect_says_where_the_part_is(reports):
    [_, row] = accept("defects", "rack", "--format=csv").stdout.splitlines()
    assert re.match(
        r"D-\w{8},open,bad,S\d+,a01 U21,.module 3, GPU 3 .*,\d{13}\t,pcie.narrow,.*SIMULATED", row
    )


@pytest.mark.parametrize(
    "command",
    [["report"], ["defects"], ["repro", "bad", "pcie.links"], ["diff", "rack:neighbour"]],
)
def test_documents_are_in_chinese_on_request(reports, monkeypatch, command):
    name, *rest = command
    side = "rack:bad" if name == "diff" else "rack"
    assert "链路降宽" in accept(name, side, *rest, "--lang=ZH").stdout
    monkeypatch.setenv("ACCEPT_LANG", "zh")
    assert "链路降宽" in accept(name, side, *rest).stdout
    assert "link is x8" in accept(name, side, *rest, "--lang=en").stdout


def test_a_record_and_a_bundle_in_chinese_keep_their_results_in_english(reports, tmp_path):
    accept("sign", "rack", "--name=李伟", "--lang=zh")
    accept("bundle", "rack", "bad", "--lang=zh", "-o", archive := tmp_path / "b.tar.gz")

    [record] = reports.glob("records/*")
    assert "链路降宽" in (record / "hosts/bad.html").read_text()
    assert "link is x8" in accept("report", "rack", "--record=latest").stdout
    with tarfile.open(archive) as packed:
        assert "链路降宽" in packed.extractfile("b/README.txt").read().decode()


def test_a_record_outlives_its_runs_and_later_decisions(reports):
    signed = accept("sign", "rack", "--name=Li Wei").stdout
    [first] = reports.glob("records/*")
    frozen = contents(first)
    accept("waive", "rack", "bad", "pcie.narrow", "--reason=x", "--name=y", "--expires=2999-01-01")
    assert "With a waiver: bad" in accept("sign", "rack", "--name=Li Wei").stdout
    shutil.rmtree(reports / "runs")

    shown = json.loads(accept("report", "rack", "--record", first.name, "--format=json").stdout)

    assert "NOT accepted, REJECTED: bad\nNOT accepted, PARTIAL: neighbour" in signed
    assert signed in accept("sign", "rack", "--list").stdout
    assert (shown["signature"]["name"], shown["hosts"][0]["verdict"]) == ("Li Wei", "REJECTED")
    assert (contents(first), dead_links(first)) == (frozen, [])
    assert (accept("verify", str(first)).exit_code, accept("verify", "rack").exit_code) == (0, 1)


def signed_record(reports, *options):
    said = accept("sign", "rack", "--name=Li Wei", *options).stdout
    return max(reports.glob("records/*")), re.search(r"Key: (SHA256:\S+)", said)[1]


def new_key(path):
    subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", path], check=True)
    return path


def forge(record, key=None, *, unsign=False, thorough=False):
    """REJECTED becomes ACCEPTED, with checksums to match. A thorough forger sees to SIGNER too."""
    subprocess.run(["chmod", "-R", "u+w", record], check=True)
    report = record / "report.json"
    report.write_text(report.read_text().replace('"REJECTED"', '"ACCEPTED"'))
    if key or unsign:
        (record / "SHA256SUMS.sig").unlink()
    if thorough:
        (record / "SIGNER").unlink()
    if thorough and key:
        (record / "SIGNER").write_text(signatures.fingerprint(key))
    kept = [name for name in checksums.read(record) if (record / name).exists()]
    sums = {name: checksums.of_file(record / name) for name in kept}
    (record / "SHA256SUMS").write_text(checksums.as_text(sums))
    if key:
        signatures.sign(record, key)


def with_openssh(record):
    """By the manual's command: the keys whose signatures hold, or None if anything is wrong."""
    text = "\n".join(page.read_text() for page in manual.PAGES)
    [command] = re.findall(r"(?m)^.*ssh-keygen -Y check-novalidate.*", text)
    done = subprocess.run(command, shell=True, cwd=record, capture_output=True, text=True)
    return None if done.returncode else set(re.findall(r"SHA256:\S+", done.stdout))


def test_the_manuals_command_checks_a_record_with_openssh_alone(reports):
    record, key = signed_record(reports)
    assert with_openssh(record) == {key}
    forge(record)
    assert with_openssh(record) is None


def test_a_key_is_made_once_outside_the_reports_unless_one_is_given(reports, tmp_path):
    _, made = signed_record(reports)
    assert signed_record(reports)[1] == made
    assert signatures.fingerprint(tmp_path / "config/accept/signing_key") == made
    assert not [p for p in contents(reports) if b"PRIVATE KEY" in p.read_bytes()]

    record, given = signed_record(reports, "--key", new_key(tmp_path / "mine"))

    assert f"signed with your key {given}" in accept("verify", record).stdout
    assert accept("verify", record, "--key", tmp_path / "mine.pub").exit_code == 0
    assert accept("verify", record, "--key", made).exit_code == 1


def test_a_file_that_is_no_key_leaves_no_record(reports):
    with pytest.raises(UsageError, match="neither an SSH key nor"):
        signed_record(reports, "--key", RunFolder.find(reports).path / "run.json")
    assert not list(reports.glob("records/*"))


@pytest.mark.parametrize(
    ("how", "at_home", "elsewhere", "noticed"),
    [
        ({}, "forged: SHA256SUMS.sig", "forged: SHA256SUMS.sig", True),
        ({"unsign": True}, "missing: SHA256SUMS.sig", "missing: SHA256SUMS.sig", True),
        ({"key": True}, "forged: SHA256SUMS.sig", "forged: SHA256SUMS.sig", True),
        ({"unsign": True, "thorough": True}, "forged: SHA256SUMS\n", "UNSIGNED", False),
        ({"key": True, "thorough": True}, "forged: SHA256SUMS\n", "UNKNOWN key", False),
    ],
)
def test_no_forged_record_passes_for_the_signers(
    reports, tmp_path, monkeypatch, how, at_home, elsewhere, noticed
):
    record, key = signed_record(reports)
    forge(record, **how | {"key": how.get("key") and new_key(tmp_path / "other")})

    done = accept("verify", "rack")
    assert (done.exit_code, at_home in done.stdout) == (1, True), done.stdout
    with pytest.raises(UsageError, match="not what was signed"):
        accept("sign", "rack", "--list")
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "auditor"))
    done = accept("verify", "rack")
    assert (done.exit_code, elsewhere in done.stdout) == (noticed, True), done.stdout
    assert accept("verify", "rack", "--key", key).exit_code == 1
    assert not (tmp_path / "auditor").exists()


def stored(*where):
    return json.loads(accept("report", *where, "--format=json").stdout)


def pdf_text(path):
    return " ".join(subprocess.check_output(["pdftotext", "-layout", path, "-"], text=True).split())


@pytest.fixture
def vendor(tmp_path):
    return ["--name=王芳", "--role=vendor", "--key", new_key(tmp_path / "vendor")]


def test_buyer_and_vendor_sign_at_once(reports, tmp_path, vendor):
    record, _ = signed_record(reports, "--role=buyer", "--key", new_key(tmp_path / "b"), *vendor)
    keys = [signatures.fingerprint(tmp_path / name) for name in ("b", "vendor")]

    report = stored("rack", "--record=latest")

    signers = [(one["name"], one["role"], one["key"]) for one in report["signatures"]]
    assert signers == [("Li Wei", "buyer", keys[0]), ("王芳", "vendor", keys[1])]
    assert report["signature"] == report["signatures"][0]
    assert with_openssh(record) == set(keys)
    assert accept("verify", record, *(f"--key={key}" for key in keys)).exit_code == 0
    for page in ("index.html", "hosts/bad.html"):
        assert "王芳" in (record / page).read_text()
    for path in record.glob("SHA256SUMS.by-*"):
        path.unlink()
    done = accept("verify", record)
    assert (done.exit_code, "missing: SHA256SUMS.by-" in done.stdout) == (1, True)


def test_the_vendor_countersigns_a_copy_on_their_own_machine(
    reports, tmp_path, monkeypatch, vendor
):
    record, buyer = signed_record(reports, "--role=buyer")
    both = ["--key", buyer, "--key", tmp_path / "vendor.pub"]
    copy, frozen = shutil.copytree(record, tmp_path / "there/delivery"), contents(record)
    with monkeypatch.context() as there:
        there.chdir(copy.parent)
        there.setenv("ACCEPT_REPORTS", str(copy.parent / "reports"))
        there.setenv("XDG_CONFIG_HOME", str(copy.parent / "config"))
        said = accept("sign", "delivery", *vendor).stdout
        assert [one["name"] for one in stored("delivery")["signatures"]] == ["Li Wei", "王芳"]
    assert accept("verify", record, *both).exit_code == 1

    for new in said.split()[-2:]:
        shutil.copy(new, record)

    assert frozen.items() < contents(record).items()
    assert accept("verify", "rack", *both).exit_code == 0
    assert re.search("countersigned with the UNKNOWN key .* 王芳", accept("verify", record).stdout)
    assert with_openssh(record) == {buyer, signatures.fingerprint(tmp_path / "vendor")}
    assert "Signed by 王芳 (vendor)" in accept("sign", "rack", "--list").stdout


@pytest.mark.parametrize("damage", ["renamed signer", "lost signature", "other record"])
def test_a_countersignature_holds_only_for_its_signer_and_its_record(reports, vendor, damage):
    record, _ = signed_record(reports)
    accept("sign", "rack", "--record=latest", *vendor)
    listed, signature = sorted(record.glob("SHA256SUMS.by-*"))
    if damage == "renamed signer":
        listed.chmod(0o644)
        listed.write_text(listed.read_text().replace("王芳", "Other"))
    elif damage == "lost signature":
        signature.unlink()
    else:
        record, _ = signed_record(reports, "--role=tester")
        for path in (listed, signature):
            shutil.copy(path, record)

    done = accept("verify", record)

    assert (done.exit_code, signature.name in done.stdout) == (1, True)
    assert "countersigned" not in done.stdout
    assert len(with_openssh(record) or ()) == (damage == "lost signature")
    with pytest.raises(UsageError, match="not what was signed"):
        accept("report", record, "--format=pdf")


def test_nobody_countersigns_twice_or_for_changed_evidence(reports, vendor):
    record, _ = signed_record(reports)
    with pytest.raises(UsageError, match="already signed"):
        accept("sign", record, "--name=Somebody Else")
    next(record.rglob("lspci.out.gz")).unlink()
    with pytest.raises(UsageError, match=r"lspci.out.gz is missing, so nothing was signed"):
        accept("sign", record, *vendor)
    assert not list(record.glob("SHA256SUMS.by-*"))


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ("--name=A --name=B", "a key of their own"),
        ("--name=A --name=B --key={key} --key={key}.pub", "a key of their own"),
        ("--name=A --role=buyer --role=vendor", "one --role for each"),
        ("--name=A --name=", "Say who signs"),
        ("--name=A --limit=", "--limit is empty"),
        ("--name=A --limit=bad,nieghbour", "nieghbour"),
    ],
)
def test_a_slip_in_the_signers_or_the_hosts_signs_nothing(reports, tmp_path, options, said):
    with pytest.raises(UsageError, match=said):
        accept("sign", "rack", *options.format(key=new_key(tmp_path / "key")).split())
    assert not list(reports.glob("records/*"))


@pytest.mark.needs("pdftotext")
def test_a_record_of_some_hosts_says_so_and_tells_of_no_other(reports):
    said = accept("sign", "rack", "--name=Li Wei", "--limit=all:!bad").stdout
    [record] = reports.glob("records/*")
    summary, hosts = accept("report", record, "--format=pdf").stdout.split()

    shown = [accept("report", record, f"--format={f}").stdout for f in ("table", "markdown", "csv")]
    shown += [page.read_text() for page in record.rglob("*.html")]
    shown += [said, pdf_text(summary), pdf_text(f"{hosts}/neighbour.pdf")]
    for text in shown:
        assert "SUBSET" in text
        assert not re.search(r"link is x8|hosts/bad|1 REJECTED", text)
    assert not [path for path in contents(record) if "bad" in path.parts]
    assert b"REJECTED" not in (record / "report.json").read_bytes()
    assert (stored(record)["subset_of"], accept("verify", record).exit_code) == (2, 0)
    whole, _ = signed_record(reports, "--limit=all")
    assert "subset_of" not in stored(whole)


@pytest.mark.needs("pdftotext")
def test_pdfs_go_under_the_reports_or_where_they_are_asked_for(reports, tmp_path, vendor):
    record, key = signed_record(reports)
    accept("sign", record, *vendor)
    (stale := reports / "pdf/current-en/hosts/gone.pdf").parent.mkdir(parents=True)
    stale.touch()

    accept("report", "rack", "--format=pdf")
    accept("report", "rack", "--format=pdf", "--record=latest", "--lang=zh")
    accept("report", record, "--format=pdf", "--lang=en", "-o", tmp_path / "all.pdf")

    assert {path.relative_to(reports / "pdf").as_posix() for path in reports.rglob("*.pdf")} == {
        f"{folder}/{name}.pdf"
        for folder in ("current-en", f"record-{record.name}-zh")
        for name in ("summary", "hosts/bad", "hosts/neighbour")
    }
    assert "No key has signed" in pdf_text(reports / "pdf/current-en/hosts/bad.pdf")
    assert "链路降宽" in pdf_text(reports / f"pdf/record-{record.name}-zh/hosts/bad.pdf")
    together = pdf_text(tmp_path / "all.pdf")
    for fact in ("王芳", key, checksums.of_file(record / "SHA256SUMS")):
        assert together.count(fact) == 3
    with pytest.raises(UsageError, match="spoil the record"):
        accept("report", record, "--format=pdf", "-o", record / "pdf")


def test_a_key_cannot_vouch_for_a_rack_without_a_record(reports, tmp_path):
    done = accept("verify", "rack", "--key", new_key(tmp_path / "key"))
    assert (done.exit_code, "NOT SIGNED" in done.stdout) == (1, True)


@pytest.mark.needs("root", "unshare")
@pytest.mark.slow
def test_a_read_only_copy_can_be_checked_and_read(reports):
    signed_record(reports)
    script = """
        mount --bind "$1" "$1"; mount -o remount,ro,bind "$1"
        "$0" verify rack; "$0" sign rack --list; "$0" report rack
        "$0" defects rack --format=xlsx >/dev/null
    """
    argv = ["unshare", "-m", "sh", "-ec", script, ACCEPT, reports]
    done = subprocess.run(argv, capture_output=True, text=True)
    assert (done.returncode, "link is x8" in done.stdout) == (0, True), done.stderr


def test_nothing_is_signed_or_repeated_during_a_run(reports):
    with RunFolder.find(reports).controlled():
        for command in ("sign rack --name=Li", "repro rack bad pcie.links --execute"):
            with pytest.raises(UsageError, match="still going"):
                accept(*command.split())


@pytest.mark.parametrize("name", ["bad/pcie/lspci.out.gz", "bad/results.json", "run.json"])
def test_verify_notices_a_change_or_a_loss_in_a_run(reports, name):
    path = RunFolder.find(reports).path / name
    assert accept("verify", "rack").exit_code == 0
    path.write_bytes(path.read_bytes() + b"\n")
    changed = accept("verify", "rack")
    path.unlink()
    missing = accept("verify", "rack")

    assert (changed.exit_code, missing.exit_code) == (1, 1)
    assert f"changed: {name}" in changed.stdout
    assert f"missing: {name}" in missing.stdout


@pytest.mark.parametrize("name", ["pcie/lspci.out.gz", "results.json"])
@pytest.mark.parametrize("command", ["sign rack --name=Li", "bundle rack bad"])
def test_no_document_vouches_for_what_was_changed(reports, command, name):
    path = RunFolder.find(reports).path / "bad" / name
    path.write_bytes(path.read_bytes() + b"\n")
    with pytest.raises(UsageError, match=f"{name} is changed"):
        accept(*command.split())
    assert not [*reports.glob("records/*"), *reports.glob("bundles/*")]


def test_the_digest_is_that_of_the_evidences_checksums(reports):
    host = json.loads(accept("report", "rack", "--format=json").stdout)["hosts"][0]
    paths = sorted({path for check in host["checks"] for path in check["evidence"]})
    command = ["sh", "-c", 'sha256sum "$@" | sha256sum', "sh", *paths]
    assert subprocess.check_output(command, cwd=reports, text=True).split()[0] == host["digest"]


def test_a_bundle_stands_alone_and_tells_of_no_other_host(reports, tmp_path):
    folder = unpacked(accept("bundle", "rack", "bad"), tmp_path)

    subprocess.run(["sha256sum", "--quiet", "-c", "SHA256SUMS"], cwd=folder, check=True)
    assert not dead_links(folder)
    assert not [
        p for p in contents(folder) if re.search(rb"neighbour\b", bytes(p) + p.read_bytes())
    ]
    assert "GPU 3 (0000:5d:00.0)" in (folder / "README.txt").read_text()
    assert "lspci -D -nn -vvv" in (folder / "reproduce.txt").read_text()


def test_verify_notices_a_changed_or_cut_bundle(reports, tmp_path):
    folder = unpacked(accept("bundle", "rack", "bad"), tmp_path)
    [archive] = reports.glob("bundles/*")
    assert accept("verify", archive).exit_code == accept("verify", folder).exit_code == 0
    (folder / "hosts/bad.html").unlink()
    (folder / "extra").touch()
    with tarfile.open(repacked := tmp_path / "repacked.tar.gz", "w:gz") as stream:
        stream.add(folder, folder.name)
    archive.write_bytes(archive.read_bytes()[:5000])

    assert "unlisted: extra\n  missing: hosts/bad.html" in accept("verify", repacked).stdout
    assert [accept("verify", each).exit_code for each in (folder, archive, "rack")] == [1, 1, 1]


def test_a_token_in_a_plain_setting_stays_out_of_the_bundle(reports, tmp_path):
    host = RunFolder.find(reports).host("bad")
    work = host.order("inspect").work
    host.save_order("inspect", JobSpec(work=work | {"env": {"HF_TOKEN": "hf_s3cr3t"}}))
    folder = unpacked(accept("bundle", "rack", "bad"), tmp_path)
    assert "HF_TOKEN=[secret]" in (folder / "reproduce.txt").read_text()
    assert accept("verify", folder).exit_code == 0


def test_the_vendors_report_is_fetched_on_request(tested, reports, tmp_path):
    without = accept("bundle", "rack", "bad", "--vendor-report", "-o", tmp_path / "without.tar.gz")
    tested.tool("nvidia-bug-report.sh", "echo all about it | gzip >nvidia-bug-report.log.gz")
    tested.tool("gzip", f'exec {shutil.which("gzip")} "$@"')

    folder = unpacked(accept("bundle", "rack", "bad", "--vendor-report"), tmp_path)

    assert (without.exit_code, "nvidia-bug-report.sh: missing" in without.stderr) == (3, True)
    fetched = (folder / "vendor/nvidia-bug-report.log.gz").read_bytes()
    assert gzip.decompress(fetched) == b"all about it\n"


def test_repro_shows_the_line_of_the_faulty_part_and_is_a_script(reports):
    script = accept("repro", "rack", "bad", "pcie.narrow").stdout
    assert re.findall(r"LnkSta: .*Width (x\d+)", script) == ["x8"]
    assert "CUDA_DEVICE_ORDER=PCI_BUS_ID" in script
    subprocess.run(["sh", "-n"], input=script, text=True, check=True)


@pytest.mark.parametrize(
    ("faults", "status", "said"),
    [
        ([], 0, "The fault did not come back."),
        ([{"kind": "tool_missing", "tool": "lspci"}], 3, "no telling"),
        ([NARROW, {"kind": "gpu_busy", "gpu": 0}], 3, "were not run: gpu.busy"),
    ],
)
def test_execute_says_whether_the_fault_came_back(tested, reports, faults, status, said):
    describe(tested, *faults)
    before = contents(reports / "runs")
    done = accept("repro", "rack", "bad", "pcie.links", "--execute")
    assert (done.exit_code, said in done.output) == (status, True), done.output
    assert contents(reports / "runs") == before


def test_what_cannot_be_executed_is_left_to_a_run(reports):
    with pytest.raises(UsageError, match=r"left behind.*accept run rack"):
        accept("repro", "rack", "bad", "postflight", "--execute")


@needs_lab
@pytest.mark.slow
def test_a_load_is_repeated_on_a_real_host_through_sudo(lab, site):
    [node] = lab.add("node")
    lab.inventory(ansible_user="ops", ansible_become=True, accept_plan="demo")
    site.tool("stress-ng", "id -un >>/var/tmp/starts; exit 7")
    site.run("--stage=cpu")
    starts = (node.disk / "starts").read_text().split()

    done = site.accept("repro", "rack", "node", "cpu.stress", "--execute")

    assert (done.returncode, "The fault came back." in done.stdout) == (1, True), done.stderr
    assert len((node.disk / "starts").read_text().split()) > len(starts)
    assert set((node.disk / "starts").read_text().split()) == {"root"}
    assert not list(node.disk.glob("accept-0/*@*"))
