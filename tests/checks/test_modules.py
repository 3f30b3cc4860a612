"""The advice for a link fits what is at its end."""

import pytest

from acceptance.checks.result import Result
from acceptance.config import profile
from acceptance.language import Language
from acceptance.parsers import lspci
from acceptance.report.wording import words


def narrow(name, subject):
    result = Result(profile.load(name), in_run=True)
    result.fail("pcie.narrow", subject, width=8, expected=16)
    return result.findings[0]


@pytest.mark.parametrize(
    ("name", "subject", "is_card"),
    [
        ("h100-sxm-8", "GPU 3 (0000:5d:00.0)", False),
        ("h100-sxm-8", "NVMe drive 0000:2c:00.0", True),
        ("gb200-nvl72", "GPU 1 (0009:01:00.0)", False),
        ("l40s-8", "GPU 3 (0000:5d:00.0)", True),
        ("atlas-800t-a2", "NPU 4 (card 4 chip 0, 0000:11:00.0)", False),
        ("atlas-800t-a3", "NPU 4 (card 2 chip 0, 0000:11:00.0)", False),
        ("atlas-300i-duo", "NPU 4 (card 2 chip 0, 0000:11:00.0)", True),
    ],
)
def test_only_a_card_is_reseated(name, subject, is_card, speak):
    finding = narrow(name, subject)
    assert ("Reseat the card" in finding.action) is is_card
    speak(Language.ZH)
    assert ("重新插拔" in words(finding).action) is is_card


@pytest.mark.parametrize(
    ("printed", "slot"), [("28", "28"), ("4-1", "4-1"), ("0", ""), ("0-2", "")]
)
def test_lspci_gives_a_cards_slot(printed, slot):
    text = f"0000:5d:00.0 3D controller: NVIDIA Corporation\n\tPhysical Slot: {printed}\n\tIRQ 7\n"
    assert lspci.parse(text).functions[0].slot == slot


def test_a_module_that_only_the_kernel_names_is_not_reseated_either():
    result = Result(profile.load("h100-sxm-8"), in_run=True)
    result.fail("xid.lost", "0000:ba:00.0", number=79, meaning="", count=1, said="")
    assert "baseboard" in result.findings[0].action
