"""All that a camera link opens: its two pages, a place to send frames, and advice on the view.

Safari refuses a websocket to a server whose certificate it has only been talked into, so this is plain requests.
"""

import asyncio
from collections.abc import Awaitable, Callable

from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Route

from companion.dashboard.kit.tab import device_language
from companion.dashboard.server import camera_pages
from companion.dashboard.server.phone_camera import MOST_BYTES
from companion.dashboard.server.running import Running
from companion.errors import InputError
from companion.words import LANGUAGES, Message, Words, say, speaking

PREFIX = "/camera/"
_HEADERS = {"cache-control": "no-store", "referrer-policy": "same-origin", "x-frame-options": "DENY"}
_SLOWEST_FRAME_S = 10.0
# Advice is wanted at once while the phone is being propped up. Later, the referee needs the processor more.
_SETTING_UP_S = 120.0


def _route(path: str, method: str, answer: Callable[[Request, Running], Awaitable[Response]]) -> Route:
    async def for_the_camera_link(request: Request) -> Response:
        asked, running = request.query_params.get("language"), Running.current
        with speaking(asked if asked in LANGUAGES else device_language(request.cookies, request.headers)):
            if running is None:
                response = Response(status_code=503)
            elif not running.links.is_camera(request.path_params["token"]):
                response = HTMLResponse(camera_pages.notice(Message("sender-link-gone")), 403)
            elif path and request.url.scheme != "https":
                response = Response(status_code=404)
            else:
                running.phones.has_been_reached = True
                response = await answer(request, running)
        response.headers.update(_HEADERS)
        return response

    return Route(PREFIX + "{token}" + path, for_the_camera_link, methods=[method])


async def _page(request: Request, running: Running) -> Response:
    if request.url.scheme == "https":
        return HTMLResponse(camera_pages.sender())
    if listener := running.phones.camera_listener:
        return HTMLResponse(camera_pages.before_the_warning(f"{listener.origin}{PREFIX}{request.path_params['token']}"))
    return HTMLResponse(camera_pages.notice(Message("sender-not-chosen")))


async def _frame(request: Request, running: Running) -> Response:
    camera = running.phone_camera
    if not camera.accepts(request.query_params.get("sender", "")):
        return _report([Message("sender-taken")], status=409)
    if running.night.now.camera.source is not camera:
        return _report([Message("sender-not-chosen")], status=409)
    if not camera.has_room():
        return _report([Message("sender-too-fast")], status=429)
    try:
        async with asyncio.timeout(_SLOWEST_FRAME_S):
            jpeg = await _small_body(request)
        if jpeg is None:
            return _report([Message("sender-too-large", megabytes=MOST_BYTES // 10**6)], status=413)
        await asyncio.to_thread(camera.receive, jpeg)
    except (TimeoutError, ClientDisconnect):
        return Response(status_code=408)
    except InputError as error:
        return _report([error.message], status=400)
    return Response(status_code=204)


async def _small_body(request: Request) -> bytes | None:
    if int(request.headers.get("content-length", 0)) > MOST_BYTES:
        return None
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > MOST_BYTES:
            return None
    return bytes(body)


async def _advice(request: Request, running: Running) -> Response:
    if not running.phone_camera.accepts(request.query_params.get("sender", "")):
        return _report([Message("sender-taken")], film=running.night.now.camera.source is running.phone_camera)
    return await asyncio.to_thread(_advise, running)


def _advise(running: Running) -> Response:
    night, camera = running.night, running.phone_camera
    snapshot = night.now
    if snapshot.camera.paused and snapshot.camera.source is camera:
        return _report([Message("sender-paused")], "plain")
    running.watch_phone_again()
    if night.now.camera.source is not camera:
        return _report([Message("sender-not-chosen")], "plain", film=False)
    fresh_s = 1.5 if camera.connected_for_s < _SETTING_UP_S else 10.0
    advice = running.camera_check.advice(night, fresh_s) if snapshot.camera.has_picture else None
    if advice is None:
        return _report([Message("camera-looking")], "plain", send=True)
    return _report(advice or [Message("camera-reads-well")], "ask" if advice else "good", send=True)


def _report(
    lines: list[Words], mood: str = "ask", send: bool = False, film: bool = True, status: int = 200
) -> Response:
    """Without `film` the phone lets its camera go. In a pause it keeps it, since opening it again may need a tap."""
    return JSONResponse({"lines": [say(line) for line in lines], "mood": mood, "send": send, "film": film}, status)


CAMERA_APP = Starlette(
    routes=[_route("", "GET", _page), _route("/frame", "POST", _frame), _route("/advice", "GET", _advice)]
)
