"""Sentences as values, put into words at the edge. Each language is a folder of Fluent files here. Internal."""

from companion.words.message import (
    ENGLISH,
    LANGUAGES,
    Message,
    Words,
    current_language,
    isolated,
    language_for,
    say,
    speaking,
)

__all__ = [
    "ENGLISH",
    "LANGUAGES",
    "Message",
    "Words",
    "current_language",
    "isolated",
    "language_for",
    "say",
    "speaking",
]
