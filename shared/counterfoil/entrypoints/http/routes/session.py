"""Routes that sign a person in and out, with a session cookie."""

from dataclasses import replace

from aws_lambda_powertools.shared.cookies import Cookie, SameSite

from counterfoil.domain.errors import Forbidden, RateLimited, Unauthenticated
from counterfoil.domain.schemas import ResponseBody
from counterfoil.entrypoints.http.request import SESSION_COOKIE, ModelResponse, Request
from counterfoil.entrypoints.http.routing import PERSON, PUBLIC_RATE_LIMITED, Router
from counterfoil.features.context import RequestContext
from counterfoil.features.identity import sessions

router = Router("Session")


class SignedOut(ResponseBody):
    signed_out: bool = True


@router.route("POST", "/v1/session", PUBLIC_RATE_LIMITED, errors=(Unauthenticated, Forbidden, RateLimited))
def sign_in(request: Request, body: sessions.SignIn) -> ModelResponse[sessions.Session]:
    """Sign in, and get a session cookie.

    With `invite_token` it accepts an invitation, and sets the password.
    """
    _reject_cross_site(request)
    token, session = sessions.sign_in(request.services, body, request.client_address)
    return ModelResponse(
        session, cookies=[_cookie(request, token.text, int(sessions.SESSION_LIFETIME.total_seconds()))]
    )


@router.route("POST", "/v1/session/invitation", PUBLIC_RATE_LIMITED, errors=(Unauthenticated, RateLimited))
def describe_invitation(request: Request, body: sessions.InvitationToken) -> sessions.InvitationDetails:
    """See what an invitation is for.

    This does not use it up. The token is in the body so that no access log holds it.
    """
    return sessions.describe_invitation(request.services, body.invite_token)


@router.route("GET", "/v1/session", PERSON)
def get_session(ctx: RequestContext) -> sessions.Session:
    """Get the current session."""
    return sessions.Session.of(ctx.principal.person, ctx.principal.token)


@router.route("DELETE", "/v1/session", replace(PERSON, idempotency="ignored"))
def sign_out(ctx: RequestContext, request: Request) -> ModelResponse[SignedOut]:
    """Sign out."""
    sessions.sign_out(ctx)
    return ModelResponse(SignedOut(), cookies=[_cookie(request, "", -1)])


@router.route("PUT", "/v1/session/password", PERSON)
def change_password(ctx: RequestContext, request: Request, body: sessions.PasswordIn) -> sessions.Session:
    """Set or change your password.

    Your other sessions end.
    """
    return sessions.change_password(ctx, body, request.client_address)


def _reject_cross_site(request: Request) -> None:
    """Block login CSRF: another site's form signing its visitor in to that site's account. Programs send no origin."""
    if site := request.header("sec-fetch-site"):
        is_ours = site in ("same-origin", "none")
    else:
        origin = request.header("origin")
        is_ours = origin is None or origin.partition("://")[2] == request.header("host")
    if not is_ours:
        raise Forbidden("csrf", "A browser can sign in only from this service's own pages.")


def _cookie(request: Request, value: str, seconds: int) -> Cookie:
    # Behind a TLS proxy whose headers are not trusted, only the browser's origin shows that the page is on https.
    secure = request.is_secure or (request.header("origin") or "").startswith("https://")
    return Cookie(
        SESSION_COOKIE,
        value,
        path=request.prefix or "/",
        secure=secure,
        http_only=True,
        max_age=seconds,
        same_site=SameSite.STRICT_MODE,
    )
