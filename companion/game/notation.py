"""Read cards as people type them, in English or Spanish. `str(card)` goes the other way."""

import re
import unicodedata
from collections.abc import Iterable

from companion.errors import InputError
from companion.game.cards import WILD_DOS, Card, Colour
from companion.words import Message

CardsGiven = Card | str | Iterable[Card | str]


class NotACardError(InputError):
    """The text names no DOS card."""


_SPANISH_COLOURS = {
    **dict.fromkeys(("rojo", "roja"), Colour.RED),
    **dict.fromkeys(("amarillo", "amarilla"), Colour.YELLOW),
    "verde": Colour.GREEN,
    "azul": Colour.BLUE,
}
_COLOURS = {word: colour for colour in Colour for word in (colour.value, colour.value[0])} | _SPANISH_COLOURS
_SPELLED = ("one two three four five six seven eight nine ten", "uno dos tres cuatro cinco seis siete ocho nueve diez")
_WILD = "wild"
_MEANINGS = {
    **{word: str(number) for spelled in _SPELLED for number, word in enumerate(spelled.split(), 1)},
    **dict.fromkeys(("hash", "almohadilla", "numeral"), "#"),
    **dict.fromkeys(("w", "comodin"), _WILD),
}


def parse_cards(text: str) -> list[Card]:
    """Any number of cards, with commas or spaces between them. Every word counts, or the text is refused.

    >>> parse_cards("r7, 3 Blue green-# dos")
    [<Card R7>, <Card B3>, <Card G#>, <Card W2>]
    >>> parse_cards("7 rojo, azul # y comodín")
    [<Card R7>, <Card B#>, <Card W2>]
    """
    text = unicodedata.normalize("NFKC", text)
    # In English a lone "y" is yellow.
    joining = "and|y" if _SPANISH_COLOURS.keys() & _parts(text) or "comod" in text.lower() else "and"
    cards = []
    for phrase in re.split(rf"[,;+&\n]|(?<!\S)(?:{joining})(?!\S)", text, flags=re.IGNORECASE):
        words, pending = phrase.split(), []
        for place, word in enumerate(words):
            pending.append(word)
            if len(pending) == 1 and _parts(word) == [_WILD] and _stands_alone(words, place):
                cards.append(WILD_DOS)
                pending = []
            elif card := _card(" ".join(pending)):
                cards.append(card)
                pending = []
        if pending:
            raise NotACardError(Message("notation-half-a-card", text=_short(" ".join(pending))))
    return cards


def parse_card(text: str) -> Card:
    """Exactly one card.

    >>> parse_card("Red-7")
    <Card R7>
    """
    cards = parse_cards(text)
    if len(cards) != 1:
        raise NotACardError(Message("notation-not-one", text=_short(text), count=len(cards)))
    return cards[0]


def as_card(given: Card | str) -> Card:
    return given if isinstance(given, Card) else parse_card(str(given))


def as_cards(given: CardsGiven) -> list[Card]:
    """Cards as a program may give them.

    >>> as_cards("R3 W2") == as_cards(["red 3", WILD_DOS])
    True
    """
    if isinstance(given, str):
        return parse_cards(given)
    return [as_card(card) for card in given] if isinstance(given, Iterable) else [as_card(given)]


def _parts(text: str) -> list[str]:
    """Colours, numbers and signs, with each word that has several spellings in one of them."""
    words = re.findall(r"[a-z]+|[0-9]+|[^\s_\-\u2010-\u2015]", text.lower().replace("í", "i"))
    return [_MEANINGS.get(word, word) for word in words]


def _stands_alone(words: list[str], place: int) -> bool:
    """Whether this "wild" is a Wild DOS by itself, rather than the start of "wild dos" or "wild blue #"."""
    before = _parts(words[place - 1]) if place else []
    after, further = (_parts(" ".join(words[at : at + 1])) for at in (place + 1, place + 2))
    if after in (["2"], ["#"]) or (further == ["#"] and len(after) == 1 and after[0] in _COLOURS):
        return False
    # "dos wild" and "wild B#" could each be one card or two.
    if "#" in after or (before == ["2"] and (place < 2 or _parts(words[place - 2]) != [_WILD])):
        pair = words[place : place + 2] if "#" in after else words[place - 1 : place + 1]
        raise NotACardError(Message("notation-one-or-two", text=_short(" ".join(pair))))
    return True


def _card(text: str) -> Card | None:
    """The card that the text names, or None while it is only the beginning of one."""
    parts = _parts(text)
    colours = [_COLOURS[part] for part in parts if part in _COLOURS]
    ranks = [part for part in parts if re.fullmatch(r"#|[0-9]{1,3}", part)]
    wild = _WILD in parts and ranks in ([], ["2"], ["#"])
    if not parts or len(colours) > 1 or len(ranks) > 1 or len(colours) + len(ranks) + wild < len(parts):
        raise NotACardError(Message("notation-not-a-card", text=_short(text)))
    if ranks == ["2"] and not colours:
        return WILD_DOS
    if not colours or not ranks:
        return None
    if ranks == ["2"]:
        raise NotACardError(Message("notation-coloured-two", text=_short(text)))
    try:
        return Card(colours[0], None if ranks == ["#"] else int(ranks[0]))
    except ValueError:
        raise NotACardError(Message("notation-no-such-number", text=_short(text))) from None


def _short(text: str) -> str:
    return repr(text if len(text) <= 40 else text[:40] + "...")
