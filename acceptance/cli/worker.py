"""`accept worker`, which a controller calls over SSH."""

from typing import Annotated

from typer import Option


def worker(
    controller: str,
    shells: Annotated[bool, Option("--shells", help="Lend shells, not a playbook.")] = False,
) -> None:
    """Be an execution node for one playbook or one command, on stdin and stdout."""
    # Each needs a library that is slow to load, and that the other does without.
    if shells:
        from acceptance.transport.shell import serve
    else:
        from acceptance.transport.nodes import serve
    serve(controller)
