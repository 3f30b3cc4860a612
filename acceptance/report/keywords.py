"""What the index's filter finds a host by. templates/filter.js does the matching."""

import re
from collections.abc import Container

from acceptance.report.digest import Host
from acceptance.report.wording import pieces, sentence

_NAME = re.compile(r"(?a)[\w-]+(\.[\w-]+)*")


def identifiers(host: Host) -> str:
    """Serials and defect ids, also those of its past. Any stretch of one matches."""
    result = host.result
    former = (change.before for change in result.changes if change.before)
    serials = (part.serial for part in (*host.parts, *former))
    ids = [*(problem.id for problem in host.problems), *(defect.id for defect in result.defects)]
    return " ".join(filter(None, dict.fromkeys([*serials, *ids])))


def phrases(host: Host, names: Container[str]) -> str:
    """Its place, profile and findings, less the `names` of the partners that those mention.

    A stage that another's fault blocked has shown nothing, so it does not find the host.
    """
    said = [host.place, host.result.profile, *(trouble.part for trouble in host.troubles)]
    for problem in (own for own in host.problems if own.finding.code != "skip.blocked"):
        told = sentence(problem.finding)
        said += [*problem.stages, *map(pieces.stage, problem.stages), problem.finding.code]
        said.append(_NAME.sub(lambda word: "" if word[0] in names else word[0], told))
    return "|".join(filter(None, dict.fromkeys(said)))
