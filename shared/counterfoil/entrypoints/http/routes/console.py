"""Routes that serve the console's files, as `make console` built them."""

from functools import cache
from importlib.resources import files
from pathlib import PurePath
from typing import Any
from urllib.parse import urlsplit

from aws_lambda_powertools.event_handler import Response

from counterfoil.domain.errors import NotFound
from counterfoil.entrypoints.http.request import Request
from counterfoil.entrypoints.http.routing import PUBLIC, Router

_PAGE = "index.html"
_MEDIA_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".txt": "text/plain; charset=utf-8",
    ".svg": "image/svg+xml",
    ".woff2": "font/woff2",
}
_CONTENT_SECURITY_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'; connect-src 'self'"
)


router = Router("Console")


@router.route("GET", "/", PUBLIC, statuses=(302,))
def go_to_console(request: Request) -> Response[Any]:
    """Go to the console."""
    return Response(302, headers={"Location": f"{request.prefix}/console/"})


@router.route("GET", "/console", PUBLIC, statuses=(200, 302))
def get_console(request: Request) -> Response[Any]:
    """Open the console.

    Its links are relative, so an address without the final slash is sent on to the one with it.
    """
    if not request.path.endswith("/"):
        return Response(302, headers={"Location": "console/"})
    return get_console_file(request, _PAGE)


@router.route("GET", "/console/{name}", PUBLIC, errors=(NotFound,))
def get_console_file(request: Request, name: str) -> Response[Any]:
    """Get one of the console's files."""
    if name not in _built_files():
        raise NotFound("not_found", "The console has no such file. Reload the page.")
    suffix = PurePath(name).suffix
    headers = {
        "Content-Security-Policy": _CONTENT_SECURITY_POLICY + (_upload_origin(request) if name == _PAGE else ""),
        # Scripts, styles, fonts and pictures have their content's hash in their name.
        "Cache-Control": "no-cache" if suffix in (".html", ".txt") else "public, max-age=31536000, immutable",
        "Referrer-Policy": "no-referrer",
        "Vary": "Accept-Encoding",
        "X-Content-Type-Options": "nosniff",
    }
    compress = suffix != ".woff2" and "gzip" in (request.header("accept-encoding") or "")
    return Response(200, _MEDIA_TYPES[suffix], _built_files()[name], headers, compress=compress)


@cache
def _built_files() -> dict[str, bytes]:
    return {file.name: file.read_bytes() for file in files("counterfoil").joinpath("console_files").iterdir()}


def _upload_origin(request: Request) -> str:
    """Return the policy's extra source for uploads, since on AWS a large file goes straight to the bucket."""
    url = urlsplit(request.services.store.uploads.sample_presigned_url() or "")
    return f" {url.scheme}://{url.netloc}" if url.netloc else ""
