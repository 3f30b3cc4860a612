"""How the command line is read and shown, beyond what Typer does."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup


class Command(TyperCommand):
    """Where the first argument is an inventory's NAME, `--inventory NAME` may stand for it."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        arguments = [param for param in self.params if param.param_type_name == "argument"]
        self._takes_inventory = bool(arguments) and "NAME" in (arguments[0].metavar or "")
        if self._takes_inventory:
            self.params.append(_inventory_option())

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        if self._takes_inventory:
            given, _, _ = self.make_parser(ctx).parse_args(list(args))
            if isinstance(name := given.get("as_option"), str):
                args = [name, *args]
        return super().parse_args(ctx, args)


def _inventory_option() -> Any:
    def declared(
        as_option: Annotated[
            str | None, typer.Option("--inventory", "-i", metavar="NAME", help="In place of NAME.")
        ] = None,
    ) -> None:
        pass

    (app := typer.Typer(add_completion=False)).command()(declared)
    option = typer.main.get_command(app).params[0]
    option.expose_value = False
    return option


def grouped(tasks: Mapping[str, Sequence[tuple[str, str]]]) -> type[TyperGroup]:
    """The class of a program whose `--help` lists each task's commands and their summaries."""
    width = max(len(name) for rows in tasks.values() for name, _ in rows)

    class Grouped(TyperGroup):
        def format_commands(self, ctx: Any, formatter: Any) -> None:
            for task, rows in tasks.items():
                with formatter.section(task):
                    formatter.write_dl([(name.ljust(width), summary) for name, summary in rows])

    return Grouped
