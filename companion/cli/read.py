"""`dos-companion read` and `dos-companion score`"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from companion.cli.common import (
    BAD_INPUT,
    JsonOption,
    LanguageOption,
    ModelOption,
    RuleSet,
    RulesOption,
    answer,
    complain,
    open_recogniser,
)
from companion.errors import InputError
from companion.game.cards import Card, points
from companion.game.notation import parse_cards
from companion.words import Message, say

if TYPE_CHECKING:
    from companion.vision import Reading, Recogniser, SeenCard


def read(
    images: Annotated[list[str], typer.Argument(help="JPEG, PNG, WebP, AVIF or HEIC photos.")],
    model: ModelOption = None,
    as_json: JsonOption = False,
    language: LanguageOption = "en",
) -> None:
    """Name the face-up cards in photos, from left to right. A ? marks a card to check."""
    recogniser, failed = open_recogniser(model), False
    for image in images:
        try:
            reading = _read_photo(recogniser, image)
        except InputError as error:
            failed = True
            complain(error)
            if as_json:
                answer(True, {"image": image, "error": say(error)}, "")
            continue
        fields = {"image": image, "cards": [_fields(seen) for seen in reading.cards], "backs": len(reading.backs)}
        unknown = say(Message("read-unknown"))
        names = " ".join(f"{seen.card or unknown}{'' if seen.sure else '?'}" for seen in reading.cards)
        answer(as_json, fields, f"{image}: {names or say(Message('read-no-cards'))}")
    if failed:
        raise typer.Exit(BAD_INPUT)


def score(
    cards: Annotated[list[str] | None, typer.Argument(help="The cards left in hand.")] = None,
    photo: Annotated[Path | None, typer.Option(help="Count the face-up cards in a photo.")] = None,
    model: ModelOption = None,
    rules: RulesOption = RuleSet.HOUSE,
    as_json: JsonOption = False,
    language: LanguageOption = "en",
) -> None:
    """Add up cards, as in: score R3 W2 B#. Both rule sets score alike."""
    counted = parse_cards(" ".join(cards or []))
    if not counted and photo is None:
        raise InputError(Message("sum-no-cards"))
    doubtful: list[Card] = []
    unknown = 0
    if photo is not None:
        seen_cards = _read_photo(open_recogniser(model), str(photo)).cards
        if not seen_cards:
            raise InputError(Message("sum-empty-photo", photo=str(photo)))
        counted += [seen.card for seen in seen_cards if seen.card]
        doubtful = [seen.card for seen in seen_cards if seen.card and not seen.sure]
        unknown = sum(seen.card is None for seen in seen_cards)
    each = ", ".join(f"{say(card)} ({card.points})" for card in counted)
    lines = [f"{say(Message('points', count=points(counted)))}: {each or say(Message('sum-none'))}"]
    if doubtful:
        lines.append(say(Message("sum-please-check", cards=doubtful)))
    if unknown:
        lines.append(say(Message("sum-left-out", count=unknown)))
    fields = {
        "points": points(counted),
        "cards": [str(card) for card in counted],
        "doubtful": [str(card) for card in doubtful],
        "unknown": unknown,
    }
    answer(as_json, fields, "\n".join(lines))


def _read_photo(recogniser: "Recogniser", image: str) -> "Reading":
    from companion.vision import load_picture

    reading = recogniser.read(load_picture(image))
    if reading.warning:
        raise InputError(Message("read-refused", image=image, problem=reading.warning_words))
    return reading


def _fields(seen: "SeenCard") -> dict[str, Any]:
    return {
        "card": str(seen.card or "unknown"),
        "sure": seen.sure,
        "confidence": round(seen.confidence, 4),
        "corners": seen.corners.round(1).tolist(),
    }
