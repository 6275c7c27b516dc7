"""Signing in and out."""

from aws_lambda_powertools.shared.cookies import Cookie, SameSite

from counterfoil.access import sessions
from counterfoil.access.permissions import Permission
from counterfoil.api.credentials import SESSION_COOKIE
from counterfoil.api.routing import Routes
from counterfoil.api.visits import Call, Reply, Visit
from counterfoil.errors import Unauthenticated
from counterfoil.shapes import Answer

routes = Routes("Session")


class SignedOut(Answer):
    signed_out: bool = True


@routes.declare("POST", "/v1/session", Permission.PUBLIC, refusals=[Unauthenticated])
def sign_in(visit: Visit, body: sessions.SignIn) -> Reply[sessions.Session]:
    """Sign in, and get a session cookie."""
    token, session = sessions.sign_in(visit.services, body)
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
