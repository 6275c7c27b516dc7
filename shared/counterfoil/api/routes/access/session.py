"""Signing in and out."""

from aws_lambda_powertools.shared.cookies import Cookie, SameSite

from counterfoil.access import sessions
from counterfoil.access.permissions import Permission
from counterfoil.api.credentials import SESSION_COOKIE
from counterfoil.api.routing import Routes
from counterfoil.api.visits import Call, Reply, Visit
from counterfoil.errors import Forbidden, RateLimited, Unauthenticated
from counterfoil.shapes import Answer

routes = Routes("Session")


class SignedOut(Answer):
    signed_out: bool = True


@routes.declare("POST", "/v1/session", Permission.PUBLIC, refusals=[Unauthenticated, Forbidden, RateLimited])
def sign_in(visit: Visit, body: sessions.SignIn) -> Reply[sessions.Session]:
    """Sign in, and get a session cookie.

    With `invite_token` it accepts an invitation, and sets the password.
    """
    _refuse_other_sites(visit)
    token, session = sessions.sign_in(visit.services, body, visit.client_address)
    return Reply(session, cookies=[_cookie(visit, token.text, int(sessions.SESSION_LIFETIME.total_seconds()))])


@routes.declare("GET", "/v1/session", Permission.PERSON)
def get_session(call: Call) -> sessions.Session:
    """Get the current session."""
    return sessions.Session.of(call.caller.person, call.caller.token)


@routes.declare("DELETE", "/v1/session", Permission.PERSON, repeats="harmless")
def sign_out(call: Call) -> Reply[SignedOut]:
    """Sign out."""
    sessions.sign_out(call.services, call.caller)
    return Reply(SignedOut(), cookies=[_cookie(call.visit, "", -1)])


@routes.declare("PUT", "/v1/session/password", Permission.PERSON)
def change_password(call: Call, body: sessions.PasswordIn) -> sessions.Session:
    """Set or change your password.

    Your other sessions end.
    """
    return sessions.change_password(call.services, call.caller, body, call.visit.client_address)


def _refuse_other_sites(visit: Visit) -> None:
    """Another site's form could otherwise sign its visitor in to that site's own account. Programs send no origin."""
    if site := visit.header("sec-fetch-site"):
        is_ours = site in ("same-origin", "none")
    else:
        origin = visit.header("origin")
        is_ours = origin is None or origin.partition("://")[2] == visit.header("host")
    if not is_ours:
        raise Forbidden("csrf", "A browser can sign in only from this service's own pages.")


def _cookie(visit: Visit, value: str, seconds: int) -> Cookie:
    return Cookie(
        SESSION_COOKIE,
        value,
        path=visit.prefix or "/",
        secure=visit.is_secure,
        http_only=True,
        max_age=seconds,
        same_site=SameSite.STRICT_MODE,
    )
