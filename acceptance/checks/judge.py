"""Runs the checks: on one stage of one host, or on one saved file."""

import gzip
import re
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from acceptance.checks import pasted, registry, site
from acceptance.checks.host import Host, Seen
from acceptance.checks.platform import far_ends
from acceptance.checks.result import Result
from acceptance.config.profile import Profile
from acceptance.config.stages import STAGES
from acceptance.model import CheckResult
from acceptance.phrases import phrase
from acceptance.store.records import Facts, Job
from acceptance.store.run import HostFolder

_CHINESE = re.compile(r"[\u4e00-\u9fff]")


@contextmanager
def contained(result: Result) -> Iterator[None]:
    """A bug in one check must cost neither the run nor the other checks, and must not pass."""
    try:
        with result.attempt():
            yield
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        result.error("output.unreadable", said=phrase("the gzip file is damaged: {}", error))
    except Exception as error:
        result.error("check.crashed", said=f"{type(error).__name__}: {error}")


def judge_stage(
    folder: HostFolder, jobs: Sequence[Job], facts: Facts, stage: str, prefix: str = ""
) -> list[CheckResult]:
    spec, seen = folder.spec, Seen()
    checks = registry.checks_of(stage, spec.profile.vendor)
    host = Host(folder, jobs, facts, stage, Result(spec.profile, in_run=False), prefix, seen)
    results = _judged(host, site.checks_of(spec.site) if stage == "site" else checks)
    if not results and not STAGES[stage].multi_node:
        return [Result(spec.profile, in_run=True).close(stage, stage, folder.path.parent.name)]
    return far_ends.named(host, results)


def judge_watch(folder: HostFolder, job: Job, facts: Facts) -> list[CheckResult]:
    profile, results, seen = folder.spec.profile, [], Seen()
    for stage in folder.spec.stages:
        host = Host(folder, [job], facts, stage, Result(profile, in_run=False), seen=seen)
        results += _judged(host, registry.checks_of(stage, profile.vendor, watch=True))
    return results


def _judged(stage: Host, checks: Mapping[str, Sequence[registry.Check]]) -> list[CheckResult]:
    results = []
    for name, rules in checks.items():
        result, applied = Result(stage.profile, in_run=True, devices=stage.facts.devices), False
        host = replace(stage, result=result)
        with contained(result):
            for own in (own for own in rules if not own.when or own.when(host)):
                applied = True
                own.rule(host, result)
        if applied or result.findings:
            results.append(result.close(stage.stage, name, stage.folder.path.parent.name))
    return results


def judge_file(path: Path, tool_name: str | None, profile: Profile | None) -> CheckResult:
    result, tools = Result(profile, in_run=False), registry.tools()
    result.evidence.append(str(path))
    check, head = "unknown", ""
    with contained(result):
        output = pasted.read(path, [tool.signature for tool in tools.values()])
        head = output.head
        if tool := tools[tool_name] if tool_name else _recognised(head, result):
            check = tool.check
            for one in output.split(tool.begins, tool.signature):
                with result.attempt():
                    tool.rule(one, result)
    if any(f.code.startswith("output.") for f in result.findings) and _CHINESE.search(head):
        result.error("output.translated")
    return result.close(check.partition(".")[0], check)


def _recognised(head: str, result: Result) -> registry.Tool | None:
    found = [tool for tool in registry.tools().values() if tool.signature.search(head)]
    found = [tool for tool in found if not any(tool.name in other.wraps for other in found)]
    if len(found) == 1:
        return found[0]
    names = " and ".join(tool.name for tool in found)
    said = phrase("this looks like the output of {}", names) if names else "Unrecognised output"
    result.error("output.unrecognised", said=said)
    return None
