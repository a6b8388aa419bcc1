"""What hands do at the cards that lie face down: draw one, fetch one to the row, or drop a pile on the discards."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from companion.sight.look import Look
from companion.table.lying import Cloth, Lying
from companion.table.reaches import Reaches, Sides, Stop, is_one_arm

_AT_STOCK = 0.85
# The longest that a hand takes from the stock to the row; between two stops of one visit; and over a whole draw.
_FETCH_S, _FEELING_S, _LONGEST_DRAW_S = 1.3, 0.55, 2.2
_HIDDEN_S = 40.0  # a back that has not shown for so long is forgotten


class Reached(Struct, frozen=True):
    """A hand went to the stock. `weight` is low if it may only have passed. It may have `fetched` a card."""

    time: float
    weight: float
    sides: Sides
    fetched: bool = False


class Stock:
    """Its questions are about the faces that lately `came` and `went`."""

    def __init__(self, reaches: Reaches) -> None:
        self._reaches, self._backs = reaches, Cloth()
        self._at: complex | None = None  # where a card was last fetched from
        self._visits: list[list[Stop]] = []
        self._time = 0.0

    @property
    def in_view(self) -> bool:
        """Whether a draw would be seen. Discards may lie face down too, but nothing is fetched from them."""
        return self._at is not None and bool(self._backs_at(self._at))

    def see(self, look: Look, stops: Sequence[Stop]) -> None:
        self._time = look.time
        self._backs.see(look, look.backs)
        for stop in (stop for stop in stops if stop.weight == 1 and self._stocks_at(stop.at)):
            last = self._visits[-1][-1] if self._visits else None
            # A hand that feels for the top card stops more than once.
            if last and stop.began - last.ended < _FEELING_S and abs(stop.at - last.at) < 1.2:
                self._visits[-1].append(stop)
            else:
                self._visits.append([stop])

    def forget(self, before: float) -> None:
        self._visits = [stops for stops in self._visits if stops[-1].ended > before]
        self._backs.forget([], self._time - _HIDDEN_S)

    def gave(self, card: Lying, came: Sequence[Lying], went: Sequence[Lying]) -> bool:
        """Whether a card was fetched from it."""
        return any(self._fetches(stop, card, came, went) for stops in self._visits for stop in stops)

    def clues(self, came: Sequence[Lying], went: Sequence[Lying]) -> Iterator[Reached]:
        """A hand that lays cards down or picks them up, face down, is not at the stock."""
        laid = [card for card in came if card.lain_s > 0.2 or card.buried]
        for stops in self._visits:
            first, last, dwelt_s = stops[0], stops[-1], stops[-1].ended - stops[0].began
            backs = self._stocks_at(last.at)
            if self._time - last.ended < _FEELING_S or dwelt_s > _LONGEST_DRAW_S or not backs:
                continue
            is_from_row = first.before and any(_is_at(first.before, card, card.gone) for card in (*came, *went))
            if is_from_row or any(_is_at(last, card) for card in laid):
                continue
            fetched = any(self._fetches(last, card, came, went) for card in laid if not card.gone or card.lain_s > 0.6)
            self._at = backs[0] if fetched else self._at
            weight = max(stop.nearness(back) for back in backs for stop in stops) * (1 if dwelt_s else 0.8)
            yield Reached(
                last.ended, round(weight, 1), self._reaches.sides(backs[:1], first.began, last.ended), fetched
            )

    def _backs_at(self, spot: complex) -> list[complex]:
        lain = (back.at for back in self._backs.cards if back.free_s > 0.5 and back.gone is None)
        return [at for at in lain if abs(at - spot) < _AT_STOCK]

    def _stocks_at(self, spot: complex) -> list[complex]:
        """The stock stays where it was, though a hand that rests on it has hidden it."""
        return self._backs_at(spot) or [at for at in [self._at] if at is not None and abs(at - spot) < _AT_STOCK]

    def _fetches(self, stop: Stop, card: Lying, came: Sequence[Lying], went: Sequence[Lying]) -> bool:
        """Whether a hand went straight from a stop to lay this card. Nobody draws a card and plays it so soon."""
        hand = self._reaches.nearest(card.at, *card.letting_go)
        if hand is None or hand is stop or abs(card.at - stop.at) < _AT_STOCK or _has_taken(stop.before, came, went):
            return False
        longest_s = _FETCH_S if hand.before is stop else _FETCH_S / 2 * is_one_arm(hand.pull, stop.pull)
        return 0 < hand.began - stop.ended < longest_s


def _has_taken(stop: Stop | None, came: Sequence[Lying], went: Sequence[Lying]) -> bool:
    """Whether a hand picked cards up there, so that its next stop is the discards."""
    if stop is None or any(card.lain_s > 0.3 and card.gone is None and _is_at(stop, card) for card in came):
        return False
    return any(card.lain_s and _is_at(stop, card, card.gone) for card in went)


def _is_at(stop: Stop, card: Lying, went: float | None = None) -> bool:
    """Whether a hand was at a card as it came, or as it `went`."""
    since, until = card.letting_go if went is None else (went - 0.5, went + 1.2)
    return stop.began <= until and stop.ended >= since and stop.nearness(card.at) > 0.3
