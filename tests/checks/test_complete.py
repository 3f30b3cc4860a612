"""What a new check may forget, and would otherwise show only once a host has that fault."""

import ast
from pathlib import Path
from string import Formatter

from acceptance import catalogue
from acceptance.checks import registry

CHECKS = Path(registry.__file__).parent


def findings_written_out():
    """Each `result.fail("CODE", ...)` and the like, with its place and its parameters' names."""
    for path in [*CHECKS.rglob("*.py"), *CHECKS.parent.glob("vendors/*/checks/*.py")]:
        for call in (n for n in ast.walk(ast.parse(path.read_text())) if isinstance(n, ast.Call)):
            if getattr(call.func, "attr", "") not in ("fail", "warn", "error"):
                continue
            names = {keyword.arg for keyword in call.keywords}
            if call.args and isinstance(call.args[0], ast.Constant) and None not in names:
                yield f"{path.name}:{call.lineno}", call.args[0].value, names


def test_each_finding_is_worded_and_is_given_what_its_words_need():
    written, known = list(findings_written_out()), catalogue.load().findings
    assert len(written) > 200
    assert [(place, code) for place, code, _ in written if code not in known] == []
    for place, code, given in written:
        words = " ".join((known[code].message, known[code].causes, known[code].action))
        needed = {name for _, name, _, _ in Formatter().parse(words) if name}
        assert needed <= given | ({"unit"} if "metric" in given else set()), place


def test_what_tells_faults_apart_and_how_bad_they_are_is_a_parameter_that_is_given():
    known = catalogue.load().findings
    for place, code, given in findings_written_out():
        assert {*known[code].kind, *known[code].worse} <= given, place
