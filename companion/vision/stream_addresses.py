"""Streams' addresses as people type them, and what is wrong with one that gives no picture."""

import re
import socket
import ssl
from base64 import b64encode
from contextlib import closing
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from urllib.parse import SplitResult, quote, unquote, urlsplit

from companion.errors import InputError
from companion.words import Message

_PORTS = {"http": 80, "https": 443, "rtsp": 554, "rtsps": 322, "rtmp": 1935}
_RTSP_PORTS = ("554", "8554")
# Windows takes two seconds to report a closed port.
_ASKING_S = 3.0

_SCHEME = re.compile(rf"({'|'.join(_PORTS)})(?::[/\\]+|:?[/\\]{{2}})\s*", re.IGNORECASE)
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


def host_and_port(address: str) -> str:
    return urlsplit(address).netloc.rpartition("@")[2]


def why_no_picture(address: str) -> Message:
    """OpenCV says only that it failed, so ask the same address once more."""
    parts, name = urlsplit(address), host_and_port(address)
    try:
        status = _http_status(parts) if parts.scheme.startswith("http") else _rtsp_status(parts)
    except ConnectionRefusedError:
        return Message("stream-refused", name=name)
    except ssl.SSLError:
        return Message("stream-not-secure", name=name)
    except (HTTPException, ConnectionError, ValueError):
        return Message("stream-not-video", name=name)
    except OSError:
        return Message("stream-unreachable", name=name)
    if status in (401, 403):
        return Message("stream-wrong-password" if parts.username else "stream-needs-password", name=name)
    if parts.scheme.startswith("http") and parts.path in ("", "/"):
        return Message("stream-needs-path", name=name)
    return Message("stream-not-video", name=name)


def _http_status(parts: SplitResult) -> int:
    kind = HTTPSConnection if parts.scheme == "https" else HTTPConnection
    login = f"{unquote(parts.username or '')}:{unquote(parts.password or '')}"
    headers = {"Authorization": f"Basic {b64encode(login.encode()).decode()}"} if parts.username else {}
    with closing(kind(parts.hostname or "", parts.port or _PORTS[parts.scheme], timeout=_ASKING_S)) as connection:
        connection.request("GET", parts._replace(scheme="", netloc="").geturl() or "/", headers=headers)
        with connection.getresponse() as response:
            return response.status


def _rtsp_status(parts: SplitResult) -> int:
    """For RTSPS and RTMP, only whether anything listens."""
    with socket.create_connection((parts.hostname, parts.port or _PORTS[parts.scheme]), _ASKING_S) as connection:
        if parts.scheme != "rtsp":
            return 200
        without_login = parts._replace(netloc=host_and_port(parts.geturl())).geturl()
        connection.sendall(f"DESCRIBE {without_login} RTSP/1.0\r\nCSeq: 1\r\n\r\n".encode())
        return int(connection.recv(64)[len("RTSP/1.0 ") :][:3])
