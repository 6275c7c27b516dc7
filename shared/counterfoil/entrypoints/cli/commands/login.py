"""`counterfoil login` and `logout`, for what only a person may do."""

import os
import sys
from typing import Annotated

import typer

from counterfoil.entrypoints.cli.backends import JsonOption
from counterfoil.entrypoints.cli.client import Json, server_url
from counterfoil.entrypoints.cli.client.failures import Exit, Failed
from counterfoil.entrypoints.cli.client.logins import Login, drop_login, save_login, saved_login
from counterfoil.entrypoints.cli.client.options import WORKSPACE
from counterfoil.entrypoints.cli.client.output import note, show

app = typer.Typer()


@app.command(rich_help_panel=WORKSPACE)
def login(
    who: Annotated[str, typer.Argument(metavar="EMAIL|LINK", help="Your address, or a one-time link or invitation.")],
    workspace: Annotated[str | None, typer.Option(help="Its id, if your address is in several.")] = None,
    as_json: JsonOption = False,
) -> None:
    """Sign in, to approve requests and to manage keys. The password comes from COUNTERFOIL_PASSWORD, or a prompt."""
    from counterfoil.entrypoints.cli.client.connection import Connection

    url = server_url()
    api = Connection(url, {})
    session = api.post("/v1/session", _proof(who.strip()) | {"workspace_id": workspace})
    cookie = "; ".join(f"{each.name}={each.value}" for each in api.http.cookies.jar)
    signed_in = Login(session["email"], cookie, session.pop("csrf_token"))
    save_login(url, signed_in)
    if not session["has_password"]:
        # The link is spent, and without a password this file would be the only way in.
        if _can_get_password():
            body = {"password": _password(is_new=True)}
            Connection(url, signed_in.headers).call("PUT", "/v1/session/password", body)
            session["has_password"] = True
        else:
            note("You have no password yet, and the link is spent. `counterfoil password` sets one.")
    show(session, as_json, f"Signed in to {url} as {session['email']} ({session['role']}).")


@app.command(rich_help_panel=WORKSPACE)
def password(as_json: JsonOption = False) -> None:
    """Set or change the password of whoever is signed in."""
    from counterfoil.entrypoints.cli.client import connect

    api = connect(as_person=True)
    body = {}
    if api.get("/v1/session")["has_password"]:
        if not sys.stdin.isatty():
            raise Failed("password_required", "Run this in a terminal, to be asked for both passwords.", Exit.USAGE)
        body["current_password"] = typer.prompt("Current password", hide_input=True, err=True)
    api.call("PUT", "/v1/session/password", body | {"password": _password(is_new=True)})
    show({"has_password": True}, as_json, "The password is set.")


@app.command(rich_help_panel=WORKSPACE)
def logout(as_json: JsonOption = False) -> None:
    """End the session that `login` started."""
    from counterfoil.entrypoints.cli.client.connection import Connection

    url = server_url()
    try:
        if signed_in := saved_login(url):
            Connection(url, signed_in.headers).call("DELETE", "/v1/session")
    except Failed as failure:
        if failure.exit_code != Exit.NOT_ALLOWED:
            raise
    finally:
        drop_login(url)
    show({"signed_out": True}, as_json, "Signed out.")


def _proof(who: str) -> Json:
    kind, _, token = who.partition("#")[2].partition("=")
    if kind == "link":
        return {"link_token": token}
    if kind == "invite":
        return {"invite_token": token, "password": _password(is_new=True)}
    return {"email": who, "password": _password(is_new=False)}


def _can_get_password() -> bool:
    return bool(os.environ.get("COUNTERFOIL_PASSWORD")) or sys.stdin.isatty()


def _password(*, is_new: bool) -> str:
    if not _can_get_password():
        raise Failed(
            "password_required", "Set COUNTERFOIL_PASSWORD, or run this in a terminal to be asked.", Exit.USAGE
        )
    label = "Choose a password" if is_new else "Password"
    given = os.environ.get("COUNTERFOIL_PASSWORD")
    return given or str(typer.prompt(label, hide_input=True, confirmation_prompt=is_new, err=True))
