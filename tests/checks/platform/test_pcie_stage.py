"""The stage pcie and postflight.aer, through the real playbooks."""

import shutil

import pytest

from tests.support.site import Site

GPU_3 = "GPU 3 (0000:5d:00.0)"
CHECKS = ("pcie.links", "pcie.cards", "pcie.acs", "postflight.aer")


@pytest.fixture
def rack(full_catalogue):
    return full_catalogue("pcie")


def test_resting_gpus_and_errors_from_before_the_run_pass(rack):
    assert [rack.check("healthy", name).status for name in CHECKS] == ["PASS"] * 4


def test_a_narrow_link_names_the_gpu_and_what_to_do_on_a_baseboard(rack):
    (finding,) = (f for f in rack.check("narrow", "pcie.links").findings if f.subject == GPU_3)
    assert finding.message == "link is x8, both ends support x16"
    assert "baseboard" in finding.action
    assert "swap slots" not in finding.action
    measured = rack.check("narrow", "pcie.links").measurements
    assert ("link_width", "0000:5d:00.0", 8) in {(m.name, m.subject, m.value) for m in measured}


def test_a_missing_or_dead_gpu_fails_and_keeps_load_off(rack):
    assert rack.finding("short", "pcie.missing").message.startswith("7 of 8")
    assert rack.finding("short", "pcie.dead").subject == GPU_3
    assert not rack.steps("short", "bandwidth")


def test_without_capabilities_a_gpu_host_has_no_evidence(rack):
    assert [rack.check("denied", name).status for name in CHECKS[:3]] == ["ERROR", "PASS", "ERROR"]


DEVICE = "/sys/bus/pci/devices/0000:00:03.0"
TITLE = r"0000:00:03.0 Ethernet controller [0200]: Virtio [1af4:1041]\n"


def plain_host(site, name, lspci, classes=(), before="", after=""):
    """A host whose lspci and share of /sys are given, as formats for printf."""
    site.tool(f"{name}/lspci", lspci)
    listed = "".join(rf"{device}/class\t0x020000\n" for device in classes)
    site.tool(
        f"{name}/accept-read",
        f"""case "$*" in
          */class\\ *iommu*) printf '{listed}@end\\n'; touch "$0.later"; exit;;
          *aer_dev*) if [ -e "$0.later" ]; then printf '{after}'; else printf '{before}'; fi;;
        esac
        for file in /proc/meminfo /proc/cpuinfo /proc/vmstat; do sed "s|^|$file\\t|" $file; done
        echo @end""",
    )
    return {"accept_tool_path": f"{site.tools}/{name}"}


def counter(kind, count):
    return rf"{DEVICE}/aer_dev_correctable\t{kind} {count}\n"


@pytest.fixture(scope="module")
def plain(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("plain"))
    whole, denied = rf"printf '{TITLE}\n'", rf"printf '{TITLE}\tCapabilities: <access denied>\n\n'"
    noise = counter("RxErr", 0) + counter("NonFatalErr", "{}")
    hosts = {
        "busless": ("echo 'lspci: Cannot find any working access method.' >&2; exit 1",),
        "linkless": (whole, [DEVICE], noise.format(1), noise.format(900)),
        "rootless": (denied, [DEVICE], counter("RxErr", 0), ""),
        "cut": (whole, [DEVICE, DEVICE[:-1] + "1"], counter("RxErr", 5), counter("RxErr", 1)),
    }
    described = {name: plain_host(site, name, *given) for name, given in hosts.items()}
    site.local(described | ({"real": {}} if shutil.which("lspci") else {}))
    return site.run("--stage", "pcie")


@pytest.mark.parametrize(
    ("host", "links", "aer"),
    [
        ("busless", "SKIP skip.not_applicable", "SKIP skip.not_applicable"),
        ("linkless", "SKIP skip.not_applicable", ""),
        ("rootless", "WARN pcie.denied", "FAIL aer.vanished"),
        ("cut", "ERROR output.unreadable", "ERROR aer.reset"),
    ],
)
def test_a_plain_machine_is_judged_on_what_it_has(plain, host, links, aer):
    for name, expected in (("pcie.links", links), ("postflight.aer", aer)):
        assert (
            " ".join(f"{f.status} {f.code}" for f in plain.check(host, name).findings) == expected
        )


@pytest.mark.needs("lspci")
def test_this_machine_gives_usable_evidence(plain):
    assert plain.check("real", "pcie.links").status != "ERROR"
