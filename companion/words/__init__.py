"""Sentences as values, put into words at the edge. Each language is a folder of Fluent files here. Internal."""

from companion.words.message import (
    ENGLISH,
    LANGUAGES,
    Message,
    Words,
    current_language,
    from_json,
    isolated,
    language_for,
    say,
    speaking,
    to_json,
)

__all__ = [
    "ENGLISH",
    "LANGUAGES",
    "Message",
    "Words",
    "current_language",
    "from_json",
    "isolated",
    "language_for",
    "say",
    "speaking",
    "to_json",
]
