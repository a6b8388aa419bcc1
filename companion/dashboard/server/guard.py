"""Let in this computer's own browser and phones with a link, and nothing else.

It is plain ASGI middleware, because Starlette's `BaseHTTPMiddleware` would let websockets through.
"""

import re
import secrets
from dataclasses import replace
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.types import Message as Event

from companion.dashboard.kit.tab import device_language
from companion.dashboard.server import camera_app, camera_pages
from companion.dashboard.server.links import LAPTOP, Visitor
from companion.dashboard.server.running import Running
from companion.words import Message, speaking

# The guard writes this header for the pages, over whatever the browser sent.
PASS_HEADER = "x-dos-pass"
NO_LINK = Message("phones-no-link")
_LAPTOP_PASS = "this computer"
_LINK_COOKIE = "dos_link"
_DEVICE_COOKIE = "dos_device"
_COOKIE_TERMS = f"Max-Age={365 * 24 * 3600}; Path=/; HttpOnly; SameSite=Lax"
_LOOPBACK = ("127.0.0.1", "::1", "::ffff:127.0.0.1")
_OWN_NAME = re.compile(r"(localhost|127\.0\.0\.1|\[::1\])(:\d+)?", re.IGNORECASE)


def visitor_with(pass_text: str) -> Visitor | None:
    """Who holds a pass that the guard gave out, if it is still good."""
    if (running := Running.current) is None:
        return None
    token = pass_text.partition("/")[2]
    visitor = LAPTOP if token == _LAPTOP_PASS else running.links.visitor(token)
    return visitor and replace(visitor, device=pass_text)


class Guard:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        request, running = HTTPConnection(scope), Running.current
        if running is None or _is_from_another_site(request):
            return await _refuse(scope, receive, send)
        at_laptop = _is_this_computer(request)
        running.phones.has_been_reached |= not at_laptop
        if scope["type"] == "http" and scope["path"].startswith(camera_app.PREFIX):
            return await camera_app.CAMERA_APP(scope, receive, send)
        if scope["type"] == "http" and scope["path"].startswith("/join/"):
            token = scope["path"].removeprefix("/join/")
            return await (_welcome(token) if running.links.visitor(token) else _refuse)(scope, receive, send)
        shown = (request.query_params.get("link", ""), request.cookies.get(_LINK_COOKIE, ""))
        token = _LAPTOP_PASS if at_laptop else next(filter(running.links.visitor, shown), "")
        if not token:
            return await _refuse(scope, receive, send)
        device = request.cookies.get(_DEVICE_COOKIE, "")
        device = device if re.fullmatch("[0-9a-f]{32}", device) else secrets.token_hex(16)
        cookies = {_DEVICE_COOKIE: device} | ({} if at_laptop else {_LINK_COOKIE: token})
        pass_text = MutableHeaders(scope=scope)[PASS_HEADER] = f"{device}/{token}"

        async def receive_while_welcome() -> Event:
            message = await receive()
            if message["type"] == "websocket.receive" and visitor_with(pass_text) is None:
                await send({"type": "websocket.close", "code": 1008})
                return {"type": "websocket.disconnect", "code": 1008}
            return message

        async def send_privately(message: Event) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers["cross-origin-resource-policy"] = "same-origin"
                headers["x-frame-options"] = "SAMEORIGIN"
                headers["referrer-policy"] = "same-origin"
                for name, value in cookies.items():
                    if request.cookies.get(name) != value:
                        headers.append("set-cookie", f"{name}={value}; {_COOKIE_TERMS}")
            await send(message)

        return await self._app(scope, receive_while_welcome, send_privately)


def _is_this_computer(request: HTTPConnection) -> bool:
    """The Host is checked too, because a web page can point a name of its own at 127.0.0.1."""
    ends = (request.scope.get("client"), request.scope.get("server"))
    on_loopback = all(end and end[0] in _LOOPBACK for end in ends)
    return on_loopback and _OWN_NAME.fullmatch(request.headers.get("host", "")) is not None


def _is_from_another_site(request: HTTPConnection) -> bool:
    origin = request.headers.get("origin")
    try:
        return origin is not None and urlsplit(origin).netloc != request.headers.get("host")
    except ValueError:
        return True


def _welcome(token: str) -> Response:
    """The link stays in the address: "Open in Safari", in a QR scanner's own browser, hands over no cookies."""
    return RedirectResponse(f"/?link={token}", 303, {"cache-control": "no-store"})


async def _refuse(scope: Scope, receive: Receive, send: Send) -> None:
    if scope["type"] == "websocket":
        await send({"type": "websocket.close", "code": 1008})
    else:
        request = HTTPConnection(scope)
        with speaking(device_language(request.cookies, request.headers)):
            page = camera_pages.notice(NO_LINK)
        await HTMLResponse(page, 403, {"cache-control": "no-store"})(scope, receive, send)
