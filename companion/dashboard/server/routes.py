"""What the pages fetch beside Streamlit's own traffic. All of it is behind the guard, and internal."""

import io
import re
import time
import zipfile

from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from companion.dashboard.kit.tab import device_language
from companion.dashboard.server.guard import PASS_HEADER, visitor_with
from companion.dashboard.server.running import Running
from companion.errors import InputError
from companion.words import Message, say

# A picture of the living room must not end up in the browser's cache on disk.
_PRIVATE = {"cache-control": "no-store", "content-encoding": "identity"}
_FRAME_WAIT_S = 0.5


def _allowed(request: Request, *roles: str) -> Running | None:
    visitor = visitor_with(request.headers.get(PASS_HEADER, ""))
    return Running.current if visitor and visitor.role in roles else None


def _language(request: Request) -> str:
    return device_language(request.cookies, request.headers)


def live_picture(request: Request) -> Response:
    """The next frame. Asked for one at a time, video never queues on a slow phone and never holds up Ctrl-C."""
    if not (running := _allowed(request, "laptop", "host")):
        return Response(status_code=403)
    box = tuple(map(int, re.findall("[0-9]{1,5}", request.query_params.get("box", ""))))
    deadline = time.monotonic() + _FRAME_WAIT_S
    while time.monotonic() < deadline:
        night = running.night
        frame = night.table.frame
        if frame and not night.hands.showing and str(frame.time) != request.query_params.get("after"):
            headers = _PRIVATE | {"x-frame-time": str(frame.time)}
            return Response(running.pictures.live(frame, box), media_type="image/jpeg", headers=headers)
        time.sleep(0.01)
    return Response(status_code=204, headers=_PRIVATE)


def still_picture(request: Request) -> Response:
    """A seat may ask too: only whoever was shown a picture's address can know it."""
    running = _allowed(request, "laptop", "host", "seat")
    if running and (jpeg := running.pictures.still(request.path_params["name"])):
        return Response(jpeg, media_type="image/jpeg", headers=_PRIVATE)
    return Response(status_code=404 if running else 403)


async def upload(request: Request) -> Response:
    is_video = "video" in request.query_params
    if not (running := _allowed(request, "laptop") if is_video else _allowed(request, "laptop", "host", "seat")):
        return Response(status_code=403)
    try:
        name = request.query_params.get("name", "")[-120:] or say(Message("upload-unnamed"), _language(request))
        return PlainTextResponse(await running.uploads.receive(name, request.stream(), is_video))
    except InputError as error:
        return PlainTextResponse(say(error, _language(request)), 400)
    except ClientDisconnect:
        return Response(status_code=400)


def deck_photos(request: Request) -> Response:
    if not (running := _allowed(request, "laptop")):
        return Response(status_code=403)
    folder, packed = running.deck.photo_folder, io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for path in sorted(folder.rglob("*")):
            archive.write(path, path.relative_to(folder.parent))
    headers = _PRIVATE | {"content-disposition": "attachment; filename=deck-photos.zip"}
    return Response(packed.getvalue(), media_type="application/zip", headers=headers)


ROUTES = [
    Route("/dos/live.jpg", live_picture),
    Route("/dos/picture/{name}", still_picture),
    Route("/dos/upload", upload, methods=["POST"]),
    Route("/dos/deck-photos.zip", deck_photos),
]
