"""What the pages fetch beside Streamlit's own traffic. All of it is behind the guard, and internal."""

import re
import time
from mimetypes import guess_type

from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from companion.dashboard.kit import browsers
from companion.dashboard.kit.tab import device_language
from companion.dashboard.server.downloads import Downloads
from companion.dashboard.server.guard import PASS_HEADER, visitor_with
from companion.dashboard.server.links import Visitor
from companion.dashboard.server.running import Running
from companion.dashboard.server.uploads import TooLargeError
from companion.errors import InputError
from companion.words import Message, say

# A picture of the living room must not end up in the browser's cache on disk.
_PRIVATE = {"cache-control": "no-store", "content-encoding": "identity"}
_FRAME_WAIT_S = 0.5


def _visit(request: Request) -> tuple[Running, Visitor]:
    visitor, running = visitor_with(request.headers.get(PASS_HEADER, "")), Running.current
    if not (running and visitor):
        raise HTTPException(403)
    return running, visitor


def _language(request: Request) -> str:
    return device_language(request.cookies, request.headers)


def live_picture(request: Request) -> Response:
    """The next frame. Asked for one at a time, video never queues on a slow phone and never holds up Ctrl-C."""
    running, visitor = _visit(request)
    if not visitor.sees_camera:
        return Response(status_code=403)
    box = tuple(map(int, re.findall("[0-9]{1,5}", request.query_params.get("box", ""))))
    deadline = time.monotonic() + _FRAME_WAIT_S
    while time.monotonic() < deadline:
        night = running.night
        frame = night.frame
        if frame and not night.hands.showing and str(frame.time) != request.query_params.get("after"):
            headers = _PRIVATE | {"x-frame-time": str(frame.time)}
            return Response(running.pictures.live(frame, box), media_type="image/jpeg", headers=headers)
        time.sleep(0.01)
    return Response(status_code=204, headers=_PRIVATE)


def still_picture(request: Request) -> Response:
    running, visitor = _visit(request)
    if jpeg := running.pictures.still(request.path_params["name"], visitor.sees_camera):
        return Response(jpeg, media_type="image/jpeg", headers=_PRIVATE)
    return Response(status_code=404)


async def upload(request: Request) -> Response:
    """A GET only asks whether a file of that `size` would be taken."""
    is_video = "video" in request.query_params
    running, visitor = _visit(request)
    if is_video and visitor.role == "seat":
        return Response(status_code=403)
    name = request.query_params.get("name", "")[-120:] or say(Message("upload-unnamed"), _language(request))
    size = request.query_params.get("size") or request.headers.get("content-length", "")
    try:
        running.uploads.check_size(name, int(size) if re.fullmatch("[0-9]{1,20}", size) else 0, is_video)
        if request.method != "POST":
            return Response(status_code=204, headers=_PRIVATE)
        return PlainTextResponse(await running.uploads.receive(name, request.stream(), is_video))
    except InputError as error:
        # Unless the connection is closed, the server reads the rest of the body, however long that is.
        status = 413 if isinstance(error, TooLargeError) else 400
        return PlainTextResponse(say(error, _language(request)), status, {"connection": "close"})
    except ClientDisconnect:
        return Response(status_code=400)


def download(request: Request) -> Response:
    (running, visitor), name = _visit(request), request.path_params["name"]
    if (make := running.device_drafts.kept(visitor.device, Downloads).get(name)) is None:
        return Response(status_code=404)
    try:
        headers = _PRIVATE | {"content-disposition": f"attachment; filename={name}"}
        return Response(make(), media_type=guess_type(name)[0], headers=headers)
    except InputError as error:
        return PlainTextResponse(say(error, _language(request)), 500)


async def alive(request: Request) -> Response:
    return Response(status_code=204, headers=_PRIVATE)


ROUTES = [
    *browsers.ROUTES,
    Route("/dos/alive", alive),
    Route("/dos/live.jpg", live_picture),
    Route("/dos/picture/{name}", still_picture),
    Route("/dos/upload", upload, methods=["GET", "POST"]),
    Route("/dos/file/{name}", download),
]
