"""The language of a device: the one chosen with its switch, or else its browser's."""

from collections.abc import Mapping

from companion.words import language_for

# `board.js` sets it.
_COOKIE = "dos_language"


def device_language(cookies: Mapping[str, str], headers: Mapping[str, str], locale: str | None = None) -> str:
    return language_for(f"{cookies.get(_COOKIE, '')},{locale or ''},{headers.get('accept-language', '')}")
