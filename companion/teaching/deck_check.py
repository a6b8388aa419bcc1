"""A check of the deck: when to offer one, the layouts shown so far, and which misread cards name themselves."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from companion.errors import InputError
from companion.game.cards import Card, Colour
from companion.referee.photo import Photo
from companion.storage.database import StorageError
from companion.storage.games import SavedGames
from companion.teaching.deck import Deck
from companion.vision import SeenCard
from companion.vision.crops import Picture
from companion.vision.pictures import Still
from companion.vision.teaching import LAYOUTS, Adaptation, Layout
from companion.words import Message

_MANY_CORRECTIONS = 5
# An odd ink or lamp makes a colour pass for its neighbour, never for its opposite.
_OPPOSITES = ({Colour.RED, Colour.GREEN}, {Colour.BLUE, Colour.YELLOW})


class DeckOffer:
    """It is made before the first game, and after repeated corrections."""

    def __init__(self, games: SavedGames) -> None:
        self._games = games
        self._answered = games.setting("deck_check_offered", False)
        self._corrections = 0

    @property
    def before_first_game(self) -> bool:
        return not self._answered and not self._games.all()

    @property
    def after_corrections(self) -> bool:
        return self._corrections >= _MANY_CORRECTIONS

    def count_correction(self) -> None:
        self._corrections += 1

    def close(self) -> None:
        """The offer was taken up or skipped."""
        self._answered, self._corrections = True, 0
        with suppress(StorageError):  # it would merely be made again at the next start
            self._games.remember("deck_check_offered", True)


@dataclass(eq=False)
class DeckCheck:
    """Only the `settled` cards of the layout in view are learnt from."""

    still: Still | None = None
    done: list[Layout] = field(default_factory=list)
    adaptation: Adaptation | None = None
    _picture: Picture | None = None
    _photo: Photo = field(default_factory=Photo)

    @property
    def cards(self) -> list[SeenCard]:
        """As they were read, from left to right."""
        return [one.seen for one in sorted(self._photo.kept(), key=lambda one: one.number) if one.seen]

    @property
    def _told(self) -> dict[SeenCard, Card]:
        return {one.seen: one.card for one in self._photo.kept() if one.told and one.seen and one.card}

    @property
    def asked(self) -> tuple[Card, ...]:
        """Empty once every layout has been shown."""
        return LAYOUTS[len(self.done)] if len(self.done) < len(LAYOUTS) else ()

    @property
    def settled(self) -> dict[SeenCard, Card]:
        """What the player has named, and what follows from the cards that were asked for."""
        found = settle(self.cards, self.asked)
        return {seen: card for seen, card in found.items() if card not in self._told.values()} | self._told

    @property
    def renamed(self) -> list[SeenCard]:
        """Misread, and taken for a card that was asked for."""
        return [seen for seen, card in self.settled.items() if seen.card != card and seen not in self._told]

    @property
    def suspects(self) -> list[SeenCard]:
        settled = self.settled
        return [seen for seen in self.cards if seen not in settled]

    @property
    def missing(self) -> list[Card]:
        settled = self.settled.values()
        return [card for card in self.asked if card not in settled]

    @property
    def shows_other_cards(self) -> bool:
        return bool(self.suspects) and are_other_cards(self.cards, self.asked)

    def show(self, picture: Picture, still: Still) -> None:
        if not still.reading.cards:
            raise InputError(Message("deck-none-seen"))
        self._picture, self.still, self._photo = picture, still, Photo.of(still.reading)

    def correct(self, seen: SeenCard, card: Card | None) -> None:
        """None says that it is no card at all."""
        for number in [one.number for one in self._photo.kept() if one.seen is seen]:
            self._photo = self._photo.named(number, card) if card else self._photo.dropped(number)

    def retake(self) -> None:
        self._picture, self.still, self._photo = None, None, Photo()

    def accept(self) -> None:
        if self._picture is None or not (settled := self.settled):
            raise InputError(Message("deck-none-named"))
        cards = tuple(replace(seen, card=settled.get(seen)) for seen in self.cards)
        self.done.append(Layout(self._picture, cards, len(self.asked)))
        self.retake()

    def teach(self, deck: Deck, keep_pictures: bool) -> None:
        self.adaptation = deck.learn(self.done, keep_pictures)


def settle(read: Sequence[SeenCard], asked: Sequence[Card]) -> dict[SeenCard, Card]:
    """The face of each card that is beyond doubt. A layout has each rank once, and odd decks mostly confuse colours."""
    if are_other_cards(read, asked):
        return {}
    times = Counter(seen.card for seen in read)
    settled = {seen: seen.card for seen in read if seen.card and seen.card in asked and times[seen.card] == 1}
    missing = {card.rank: card for card in asked if card not in settled.values()}
    ranks = {seen: face.rank for seen in read if seen not in settled and (face := seen.card or seen.nearest)}
    alone = Counter(ranks.values())
    by_rank = {seen: missing[rank] for seen, rank in ranks.items() if rank in missing and alone[rank] == 1}
    # A sure blue 5 may really lie there in place of the green 5. If another green card reads blue too, it is the ink.
    confusions = Counter((seen.card.colour, card.colour) for seen, card in by_rank.items() if seen.card)
    for seen, card in by_rank.items():
        if not (seen.card and seen.sure) or confusions[seen.card.colour, card.colour] > 1:
            settled[seen] = card
    match [seen for seen in read if seen not in settled], [card for card in asked if card not in settled.values()]:
        case [last], [card] if last.card is None and last.nearest is None and len(last.keypoints) == 2:
            settled[last] = card
    return settled


def are_other_cards(read: Sequence[SeenCard], asked: Sequence[Card]) -> bool:
    """Whether they are plainly not those asked for, as when the last layout is still lying there."""
    strangers = [seen.card for seen in read if seen.sure and seen.card and seen.card not in asked]
    colours = {card.rank: card.colour for card in asked}
    opposite = sum({card.colour, colours.get(card.rank)} in _OPPOSITES for card in strangers)
    return opposite > 1 or 2 * len(strangers) > len(read)
