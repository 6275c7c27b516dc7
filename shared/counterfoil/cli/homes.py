"""How an operator's command reaches a home."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from platformdirs import user_data_path

from counterfoil.errors import Invalid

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


def local_home(data: Path | None) -> "LocalHome":
    from counterfoil.local.home import LocalHome, LocalSettings

    with plain_errors("COUNTERFOIL_"):
        settings = LocalSettings()
    return LocalHome(data.expanduser() if data else user_data_path("counterfoil"), settings)


def open_home(data: Path | None, stack: str | None = None) -> "Services":
    if stack is None:
        return local_home(data)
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
