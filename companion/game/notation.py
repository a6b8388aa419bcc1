"""Read cards as people type them. `str(card)` goes the other way."""

import re
import unicodedata

from companion.errors import InputError
from companion.game.cards import WILD_DOS, Card, Colour


class NotACardError(InputError):
    """The text names no DOS card."""


_COLOURS = {word: colour for colour in Colour for word in (colour.value, colour.value[0])}
_SPELLED = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
_RANK_WORDS = {word: str(number) for number, word in enumerate(_SPELLED, 1)} | {"hash": "#", "dos": "2"}
_WILD = {"w", "wild"}
_HINT = "Write cards like R7, red 7, B# or dos."


def parse_cards(text: str) -> list[Card]:
    """Any number of cards, with commas or spaces between them.

    >>> parse_cards("r7, 3 Blue green-# dos")
    [<Card R7>, <Card B3>, <Card G#>, <Card W2>]
    """
    cards = []
    for phrase in re.split(r"[,;+\n]", unicodedata.normalize("NFKC", text)):
        pending: list[str] = []
        for word in phrase.split():
            pending.append(word)
            if card := _card(" ".join(pending)):
                cards.append(card)
                pending = []
        if pending:
            raise NotACardError(f"{_quote(' '.join(pending))} needs both a colour and a number. {_HINT}")
    return cards


def parse_card(text: str) -> Card:
    """Exactly one card.

    >>> parse_card("Red-7")
    <Card R7>
    """
    cards = parse_cards(text)
    if len(cards) != 1:
        raise NotACardError(f"Expected one card, but {_quote(text)} names {len(cards)}. {_HINT}")
    return cards[0]


def _card(text: str) -> Card | None:
    """The card that the text names, or None while it is only the beginning of one."""
    words = re.findall(r"[a-z]+|[0-9]+|[^\s_\-\u2010-\u2015]", text.lower())
    parts = [_RANK_WORDS.get(word, word) for word in words if word not in _WILD]
    colours = [_COLOURS[part] for part in parts if part in _COLOURS]
    ranks = [part for part in parts if re.fullmatch(r"#|[0-9]{1,3}", part)]
    if not words or len(colours) > 1 or len(ranks) > 1 or len(colours) + len(ranks) < len(parts):
        raise NotACardError(f"{_quote(text)} is not a card. {_HINT}")
    if ranks == ["2"] and not colours:
        return WILD_DOS
    if not colours or not ranks:
        return None
    if ranks == ["2"]:
        raise NotACardError(f"{_quote(text)} is not a DOS card: the only 2 is Wild DOS, written W2.")
    try:
        return Card(colours[0], None if ranks == ["#"] else int(ranks[0]))
    except ValueError:
        raise NotACardError(f"{_quote(text)} is not a DOS card: the numbers are 1 and 3 to 10.") from None


def _quote(text: str) -> str:
    return repr(text if len(text) <= 40 else text[:40] + "...")
