"""What `init`, `doctor` and `provision` print alike."""

import textwrap
from collections import defaultdict
from collections.abc import Mapping, Sequence

from acceptance.onboarding.problems import Problem
from acceptance.report.figures import printable, some
from acceptance.transport.hostkeys import NewKey

WIDTH = 100


def say(text: str, indent: int = 0) -> None:
    """Hosts and sheets are quoted in it, so nothing may move the cursor."""
    lines = textwrap.wrap(
        printable(text),
        WIDTH,
        initial_indent=" " * indent,
        subsequent_indent=" " * (indent + 2),
        break_long_words=False,
        break_on_hyphens=False,
    )
    print("\n".join(lines) + "\n", end="", flush=True)  # One write, for several threads call this.


def show_key(key: NewKey) -> None:
    where = f"{key.file} on {key.node}" if key.node else key.file
    print(f"Added to {where}: {key.host} {key.type} {key.fingerprint}\n", end="", flush=True)


def show_problems(problems: Mapping[str, Sequence[Problem]]) -> None:
    """Each remedy once, below all that it fixes. What hosts say alike is said once too."""
    mended: dict[tuple[str, str, str], dict[str, list[str]]] = defaultdict(dict)
    for host, own in problems.items():
        for one in own:
            mended[one.topic, one.status, one.remedy].setdefault(one.said, []).append(host)
    for (topic, status, remedy), sayings in mended.items():
        print(f"\n{topic}: {status}")
        for said, hosts in sayings.items():
            say(f"{some(hosts)}: {said}", 2)
        if remedy:
            say(f"Remedy: {remedy}", 2)
