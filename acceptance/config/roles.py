"""Where the roles' files are, and what their `meta/argument_specs.yml` says of each setting."""

from functools import cache
from pathlib import Path
from typing import Any, Literal

import yaml

from acceptance.config import PLAYBOOKS, documents, vendors
from acceptance.config.documents import Section

ROLES = PLAYBOOKS / "roles"


class Context(Section):
    """What an argument spec has no word of its own for."""

    min: int | None = None
    """To most load tools 0 means "for ever" or "nothing". So it is 1, unless the default is 0."""
    max: int | None = None
    pattern: str | None = None
    expected: str = ""
    """The pattern, in words."""
    why: str = ""
    """Why there are no other choices."""
    stronger: Literal["higher", "lower", "same"] | None = None
    """Which way the test gets harder. `same` takes nothing from it. Otherwise any change does."""
    required: str = ""
    """What it is, if the stage cannot run without it. Of several such, any one will do."""
    remedy: str = ""
    """How it is given, if not in a plan."""
    also_for: list[str] = []
    """The other stages that heed it."""


class Option(Section):
    description: str
    type: Literal["str", "int", "float", "bool", "list"] = "str"
    elements: Literal["str", "int", "float", "bool"] | None = None
    default: Any
    choices: list[Any] = []
    context: Context = Context()

    @property
    def least(self) -> int:
        """Of a number."""
        return int(bool(self.default)) if self.context.min is None else self.context.min


def folders() -> list[Path]:
    """A vendor's folder may hold roles too, whose files add to those of the same name here."""
    return [ROLES, *(folder / "roles" for folder in vendors.folders().values())]


def find(name: str) -> Path | None:
    return next((path for folder in folders() if (path := folder / name).exists()), None)


def variable_files(name: str) -> list[Path]:
    """Every role's `vars/NAME.yml`."""
    return [path for folder in folders() for path in sorted(folder.glob(f"*/vars/{name}.yml"))]


@cache
def read(path: Path) -> Any:
    return yaml.load(path.read_bytes(), yaml.CSafeLoader)


def summary(role: str) -> str:
    specs = read(ROLES / role / "meta/argument_specs.yml")["argument_specs"]
    return str(specs["main"]["short_description"])


@cache
def options(role: str) -> dict[str, Option]:
    """By key, without the role's name in front."""
    path = ROLES / role / "meta/argument_specs.yml"
    return {
        name.removeprefix(f"{role}_"): documents.validate(Option, option, f"{path}: {name}")
        for name, option in read(path)["argument_specs"]["main"].get("options", {}).items()
    }
