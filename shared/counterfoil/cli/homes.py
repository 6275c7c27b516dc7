"""How an operator's command reaches a home."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from platformdirs import user_data_path

from counterfoil.errors import Invalid, NotFound

if TYPE_CHECKING:
    from counterfoil.local.home import LocalHome
    from counterfoil.services import Services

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


def local_home(data: Path | None) -> "LocalHome":
    from counterfoil.local.home import LocalHome, LocalSettings

    with plain_errors("COUNTERFOIL_"):
        settings = LocalSettings()
    return LocalHome(data_folder(data), settings)


def existing_home(data: Path | None) -> "LocalHome":
    """A mistyped folder is not made, and so does not pass for an empty one."""
    from counterfoil.local.home import TABLE

    if not os.path.isfile(data_folder(data) / TABLE):  # noqa: PTH113 - Path.is_file raises for a forbidden folder
        raise NotFound("no_data", f"There is no Counterfoil data in {data_folder(data)}. Check --data.")
    return local_home(data)


def open_home(data: Path | None, stack: str | None = None, *, may_be_new: bool = False) -> "Services":
    if stack is None:
        return local_home(data) if may_be_new else existing_home(data)
    from counterfoil.aws.stacks import DeployedStack

    return DeployedStack(stack).home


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
