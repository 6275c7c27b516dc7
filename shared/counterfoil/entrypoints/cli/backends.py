"""How an operator's command reaches a backend."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from platformdirs import user_data_path

from counterfoil.domain.errors import Invalid, NotFound

if TYPE_CHECKING:
    from counterfoil.adapters.local.backend import LocalBackend
    from counterfoil.features.context import Services


DataOption = Annotated[
    Path | None,
    typer.Option(
        "--data", envvar="COUNTERFOIL_DATA", help="The data folder. Left out, one in your user's data folder."
    ),
]
StackOption = Annotated[
    str | None,
    typer.Option("--stack", help="A deployed stack's name, to work on AWS instead of in a data folder."),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON, for programs.")]


def data_folder(data: Path | None) -> Path:
    return data.expanduser() if data else user_data_path("counterfoil")


def local_backend(data: Path | None) -> "LocalBackend":
    from counterfoil.adapters.local.backend import LocalBackend, LocalSettings

    with plain_errors("COUNTERFOIL_"):
        settings = LocalSettings()
    return LocalBackend(data_folder(data), settings)


def existing_backend(data: Path | None) -> "LocalBackend":
    """A mistyped folder is not made, and so does not pass for an empty one."""
    from counterfoil.adapters.local.backend import TABLE

    if not os.path.isfile(data_folder(data) / TABLE):  # noqa: PTH113 - Path.is_file raises for a forbidden folder
        raise NotFound("no_data", f"There is no Counterfoil data in {data_folder(data)}. Check --data.")
    return local_backend(data)


def open_backend(data: Path | None, stack: str | None = None, *, may_be_new: bool = False) -> "Services":
    if stack is None:
        return local_backend(data) if may_be_new else existing_backend(data)
    from counterfoil.adapters.aws.stacks import DeployedStack

    return DeployedStack(stack).backend


@contextmanager
def plain_errors(prefix: str = "") -> Iterator[None]:
    """Turns a model's complaint about options or settings into one line."""
    from pydantic import ValidationError

    try:
        yield
    except ValidationError as error:
        problem = error.errors()[0]
        name = "_".join(map(str, problem["loc"]))
        raise Invalid("invalid_request", f"{prefix + name.upper() if prefix else name}: {problem['msg']}") from None
