"""`dos-companion read` and `dos-companion score`"""

import os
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
    from companion.vision.crops import Picture


def read(
    images: Annotated[list[str], typer.Argument(help="JPEG, PNG, WebP, AVIF or HEIC photos, or folders of them.")],
    model: ModelOption = None,
    save: Annotated[Path | None, typer.Option(help="Write each photo into this folder, with its cards drawn.")] = None,
    as_json: JsonOption = False,
    language: LanguageOption = "en",
) -> None:
    """Name the face-up cards in photos, from left to right. A ? marks a card to check."""
    from companion.progress import with_bar
    from companion.vision import load_picture
    from companion.workbench.drawing import name_of
    from companion.workbench.photos import AnnotatedFolder, photos_in

    recogniser, photos, failures = open_recogniser(model), list[str](), list[str]()

    def fail(image: str, error: InputError) -> None:
        failures.append(image)
        complain(error)
        if as_json:
            answer(True, {"image": image, "error": say(error)}, "")

    for image in images:
        try:
            photos += map(str, photos_in(Path(image), but=save)) if image and os.path.isdir(image) else [image]  # noqa: PTH112
        except InputError as error:
            fail(image, error)
    folder = AnnotatedFolder(save, photos) if save else None
    for image in with_bar(photos, Message("progress-reading")) if len(photos) > 1 else photos:
        try:
            picture = load_picture(image)
            reading = _read_photo(recogniser, picture, image)
        except InputError as error:
            fail(image, error)
            continue
        fields = {"image": image, "cards": [_fields(seen) for seen in reading.cards], "backs": len(reading.backs)}
        if folder:
            fields["saved"] = str(folder.save(image, picture, reading))
        names = " ".join(map(name_of, reading.cards))
        answer(as_json, fields, f"{image}: {names or say(Message('read-no-cards'))}")
    if failures:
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
    unknown = hidden = 0
    if photo is not None:
        from companion.vision import load_picture
        from companion.vision.hidden_cards import find_hidden

        recogniser, picture = open_recogniser(model), load_picture(photo)
        reading = _read_photo(recogniser, picture, str(photo))
        seen_cards, hidden = reading.cards, len(find_hidden(picture, reading))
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
    if hidden:
        lines.append(say(Message("sum-hidden")))
    fields = {
        "points": points(counted),
        "cards": [str(card) for card in counted],
        "doubtful": [str(card) for card in doubtful],
        "unknown": unknown,
        "hidden": hidden,
    }
    answer(as_json, fields, "\n".join(lines))


def _read_photo(recogniser: "Recogniser", picture: "Picture", image: str) -> "Reading":
    reading = recogniser.read(picture)
    if reading.warning:
        from companion.vision.reading import NO_COLOUR

        raise InputError(Message("read-refused", image=image, problem=NO_COLOUR))
    return reading


def _fields(seen: "SeenCard") -> dict[str, Any]:
    return {
        "card": str(seen.card or "unknown"),
        "sure": seen.sure,
        "confidence": round(seen.confidence, 4),
        "corners": seen.corners.round(1).tolist(),
    }
