"""Serve Streamlit's front end so that it runs from Safari 16 on. As it comes, it needs Safari 18.4.

`polyfills.js` makes up for missing functions. Missing syntax can only be rewritten on its way to the browser.
"""

import re
from functools import cache
from itertools import count
from pathlib import Path

import htpy as h
import streamlit
from markupsafe import Markup
from starlette.requests import Request
from starlette.responses import FileResponse, HTMLResponse, Response
from starlette.routing import Route

from companion.dashboard.kit.tab import device_language
from companion.words import Message, say

_FRONT_END = Path(streamlit.__file__).with_name("static")
_POLYFILLS = Path(__file__).with_name("polyfills.js")
# Every browser on iOS is WebKit, and tells the system's version if not Safari's.
_BEFORE_SAFARI_16_4 = re.compile(r"(Version/| OS )16[._][0-3](?!\d)")
# A file's name changes with its content.
_CACHED = {"cache-control": "public, immutable, max-age=31536000"}


def _front_page(request: Request) -> Response:
    too_old = say(Message("browser-too-old"), device_language(request.cookies, request.headers))
    first = h.script(data_too_old=too_old)[Markup(_POLYFILLS.read_text(encoding="utf-8"))]
    page = (_FRONT_END / "index.html").read_text(encoding="utf-8").replace("<script", f"{first}<script", 1)
    if _BEFORE_SAFARI_16_4.search(request.headers.get("user-agent", "")):
        page = page.replace('"./static/', '"./dos/older/static/')  # the scripts find each other from there
    return HTMLResponse(page, headers={"cache-control": "no-cache"})


def _older_file(request: Request) -> Response:
    if (path := _files().get(request.path_params["name"])) is None:
        return Response(status_code=404)
    if path.suffix == ".js":
        return Response(in_older_syntax(path.read_text(encoding="utf-8")), 200, _CACHED, "text/javascript")
    return FileResponse(path, 200, _CACHED)


@cache
def _files() -> dict[str, Path]:
    return {path.relative_to(_FRONT_END).as_posix(): path for path in _FRONT_END.glob("static/*/*.*")}


def in_older_syntax(script: str) -> str:
    """Without classes' static blocks and patterns' lookbehinds, either of which stops a whole script before 16.4.

    A block becomes a method that a field calls. A lookbehind becomes a lookahead that always holds: Streamlit has
    them for addresses, formulas and icons in Markdown, which our labels never hold.
    """
    numbers = count()
    script = re.sub(
        r"(?<=[{};])static\{", lambda _: "static #v{0}=this.#f{0}();static #f{0}(){{".format(next(numbers)), script
    )
    return re.sub(r"\(\?<[=!]", "(?=|", script)


ROUTES = [Route("/", _front_page), Route("/dos/older/{name:path}", _older_file)]
