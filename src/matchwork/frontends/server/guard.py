"""Who may ask what. Every request passes here first."""

from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from matchwork.core.errors import MatchworkError
from matchwork.core.words import LANGUAGES
from matchwork.service import CALLS
from matchwork.vision import MAX_BYTES

_SESSION_BYTES = 1_000_000
_BODY_LIMITS = {"/api/read": MAX_BYTES, "/api/bank/import": 20_000_000} | {
    f"/page/{name}": _SESSION_BYTES + call.upload * MAX_BYTES * 4 // 3  # a file comes as base64
    for name, call in CALLS.items()
}
_USUAL_BODY_LIMIT = 64_000
_HEADERS = {
    "content-security-policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:;"
        " connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
    "cache-control": "no-cache",
}


class Refused(HTTPException):
    """An error with the HTTP status to send it with."""

    def __init__(self, status: int, code: str, /, **facts: object) -> None:
        super().__init__(status)
        self.error = MatchworkError(code, **facts)


def language(request: Request) -> str:
    asked = request.query_params.get("lang", "")
    return asked if asked in LANGUAGES else "en"


def error_response(request: Request, error: MatchworkError, status: int) -> JSONResponse:
    fields = error.to_json(language(request))
    if isinstance(typed := fields.get("input"), str):
        fields["input"] = typed.encode(errors="replace").decode()
    return JSONResponse(fields, status)


def is_owner(request: Request) -> bool:
    """Whether the request comes from this computer rather than from a guest on the network."""
    return request.client is not None and _is_address(request.client.host, loopback=True)


class Guard:
    def __init__(self, app: ASGIApp, lan: bool) -> None:
        self._app, self._lan = app, lan

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        limit, received = _BODY_LIMITS.get(scope["path"], _USUAL_BODY_LIMIT), 0
        too_large = Refused(413, "web.too_large", most=limit)

        async def receive_within_limit() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > limit:
                raise too_large
            return message

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        request = Request(scope)
        oversized = int(request.headers.get("content-length", 0)) > limit
        if refusal := self._refusal(request) or (oversized and too_large):
            response = error_response(request, refusal.error, refusal.status_code)
            return await response(scope, receive, send_with_headers)
        return await self._app(scope, receive_within_limit, send_with_headers)

    def _refusal(self, request: Request) -> Refused | None:
        if not self._is_our_name(request.headers.get("host", "")):
            return Refused(400, "web.foreign_host")
        if request.method in ("GET", "HEAD"):
            return None
        if _is_cross_origin(request.headers):
            return Refused(403, "web.cross_origin")
        if request.scope["path"].startswith("/api/bank") and not is_owner(request):
            return Refused(403, "web.guest")
        return None

    def _is_our_name(self, host: str) -> bool:
        """Whether it is an address or localhost. Any other name may be another site's."""
        try:
            name = urlsplit(f"//{host}").hostname or ""
        except ValueError:
            return False
        return "@" not in host and (name == "localhost" or _is_address(name, not self._lan))


def _is_cross_origin(headers: Headers) -> bool:
    own = f"http://{headers['host']}"
    site = headers.get("sec-fetch-site", "same-origin")
    return headers.get("origin", own) != own or site not in ("same-origin", "none")


def _is_address(name: str, loopback: bool) -> bool:
    try:
        return ip_address(name).is_loopback or not loopback
    except ValueError:
        return False
