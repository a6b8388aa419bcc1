"""A move, and the hands that end a round, drawn. Nothing here is tied to the running game."""

import htpy as h

from companion.dashboard.kit.widgets import name
from companion.dashboard.parts.cards import drawn, drawn_rank, spread
from companion.dashboard.parts.standings import colour_of
from companion.dashboard.parts.verdicts import SIGNS
from companion.game.cards import Card
from companion.game.sheet import Score, Sheet
from companion.record.count import KEYS, Count, CountedCard, Owner
from companion.record.entries import Act, Placed, Played
from companion.record.rounds import Moment
from companion.review.wording import standing_of
from companion.words import Message, Words, say

_BY_RANK = {card.rank: card for card in KEYS}


def standing(move: Act) -> h.Node:
    """How a play stands, as a badge."""
    if not isinstance(move, Played):
        return None
    look, sign = ("back", "↩") if move.taken_back else (move.status.value, SIGNS[move.status])
    return h.span(class_=["standing", look])[h.b(aria_hidden="true")[sign], h.span[standing_of(move)]]


def row_as_it_lay(moment: Moment) -> h.Node:
    """The move's own pile stands out."""
    act = moment.act
    looks = {act.pile: act.status if isinstance(act, Played) else "placed"} if isinstance(act, Played | Placed) else {}
    return h.div(".piles.as-it-lay")[
        [
            h.div(class_=["pile", looks.get(number)])[[drawn(card) for card in (pile.card, *pile.played)]]
            for number, pile in moment.after.row.items()
        ]
    ]


def line_name(sheet: Sheet, owner: Owner) -> Words:
    return Message("count-heap") if owner is None else sheet.names[owner]


def hands_as_scored(sheet: Sheet, score: Score) -> h.Node:
    """Points that were typed have no cards. A wild shows what it is worth."""

    def face(card: Card, has_colour: bool) -> h.Element:
        worth = card.points != card.number and h.b(".wild-worth")[card.points]
        return h.span[drawn(card) if has_colour else drawn_rank(card), worth]

    return _hands(
        [
            _hand(
                sheet,
                hand.player,
                [face(card, True) for card in hand.cards] or [face(_BY_RANK[rank], False) for rank in hand.ranks],
                hand.points,
            )
            for hand in score.hands
        ]
    )


def hands_as_counted(sheet: Sheet, count: Count, players: tuple[int, ...]) -> h.Node:
    """With a gap for each loser who has shown nothing."""

    def face(shown: CountedCard) -> h.Element:
        look = "unsure" if shown.doubt else ""
        return drawn_rank(shown.card, None, look) if shown.card and shown.colourless else drawn(shown.card, None, look)

    hands = []
    for owner in count.lines(players):
        cards = [face(shown) for shown in count.cards_of(owner) if shown.counts or shown in count.doubts]
        if cards or owner in count.filled:
            hands.append(_hand(sheet, owner, cards, count.subtotal(owner)))
        elif owner in count.missing(players):
            hands.append(_hand(sheet, owner, [h.span(".card.gap")], "?"))
    return _hands(hands)


def _hands(hands: list[h.Element]) -> h.Node:
    return bool(hands) and h.div(class_=["hands", len(hands) > 3 and "many"])[hands]


def _hand(sheet: Sheet, owner: Owner, cards: list[h.Element], points: int | str) -> h.Element:
    return h.div(class_=["loser", owner is not None and colour_of(owner)])[
        h.span(".whose")[name(say(line_name(sheet, owner)))], spread(cards), h.b(".subtotal")[points]
    ]
