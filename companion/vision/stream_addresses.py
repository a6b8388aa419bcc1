"""Streams' addresses as people type them."""

import re
from urllib.parse import quote, unquote, urlsplit

from companion.errors import InputError
from companion.words import Message

PORTS = {"http": 80, "https": 443, "rtsp": 554, "rtsps": 322, "rtmp": 1935}
_RTSP_PORTS = ("554", "8554")

_SCHEME = re.compile(rf"({'|'.join(PORTS)})(?::[/\\]+|:?[/\\]{{2}})\s*", re.IGNORECASE)
_NUMERIC_HOST = r"\d{1,3}(?:\.\d{1,3}){3}|\[[\da-f:.]+\]|localhost"
_AFTER_HOST = r"(?::(?P<port>\d{1,5}))?(?P<path>[/?].*)?"
# A password may hold any of `/?#@`, and a path may hold `@`. So the host is the first thing that is plainly one,
# or failing that whatever follows the last `@`.
_READINGS = (
    re.compile(rf"(?:(?P<login>.*?)@)??(?P<host>{_NUMERIC_HOST}|[\w-]+(?:\.[\w-]+)+){_AFTER_HOST}", re.IGNORECASE),
    re.compile(rf"(?:(?P<login>.*)@)?(?P<host>[\w-]+){_AFTER_HOST}"),
)


def parse(text: str) -> str | None:
    """The address as FFmpeg needs it, or None if the text is not meant as one.

    >>> parse("Http://ann:a/b@192.168.1.23:8080/video")
    'http://ann:a%2Fb@192.168.1.23:8080/video'
    """
    scheme = _SCHEME.match(text)
    rest = text[scheme.end() :] if scheme else text
    found = next(filter(None, (reading.fullmatch(rest) for reading in _READINGS)), None)
    if not scheme and "://" not in text:
        # Without its `http://`, an address must not be taken for a file or a camera, nor those for it.
        if not found or not (found["port"] or re.fullmatch(rf"{_NUMERIC_HOST}|.*\.local", found["host"])):
            return None
    elif not scheme or not found:
        raise InputError(Message("stream-not-an-address"))
    kind = scheme[1].lower() if scheme else "rtsp" if found["port"] in _RTSP_PORTS else "http"
    login = ":".join(quote(unquote(part), safe="") for part in (found["login"] or "").split(":", 1))
    address = f"{kind}://{login}{'@' if login else ''}{found['host']}"
    address += f"{':' + found['port'] if found['port'] else ''}{(found['path'] or '').replace(' ', '%20')}"
    try:
        urlsplit(address).port  # noqa: B018 - it checks the port and the host
        found["host"].encode("idna")
    except ValueError:
        raise InputError(Message("stream-not-an-address")) from None
    return address


def without_secrets(text: str) -> str:
    """A text that may be a mistyped address, fit to show.

    >>> without_secrets("ann:secret@camera/live?password=secret")
    '…@camera/live?…'
    """
    return re.sub(r"(?s)\?.*=.*", "?…", re.sub(r"(?s)^.*@", "…@", text))
