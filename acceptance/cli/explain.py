"""`accept explain`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from acceptance.cli.options import Lang
from acceptance.config import names
from acceptance.report import reference
from acceptance.report.text import explanations, layout
from acceptance.report.wording import say


def explain(
    word: Annotated[
        str | None,
        Argument(metavar="[WORD]", help=f"{', '.join(reference.TOPICS)}; or one of them by name."),
    ] = None,
    inventory: Annotated[
        str | None,
        Option("--inventory", "-i", metavar="NAME", help="Look beside it for the site's own."),
    ] = None,
    lang: Lang = None,
) -> None:
    """List the stages, plans, profiles, settings, checks, metrics or findings, or explain one."""
    near = names.near(names.locate(inventory)) if inventory else (Path("inventory"), Path())
    if not (word := (word or "").strip()):
        rows = [(f"accept explain {t}", say(f"topic_meaning.{t}")) for t in reference.TOPICS]
        print(layout.terms([*rows, ("accept explain NAME", say("topic_meaning.name"))]))
    elif entries := reference.TOPICS.get(word.lower()):
        print(explanations.listing(entries(near)))
    else:
        print(explanations.explained(reference.named(word, near)))
