"""Who played what: the last few moves, and one of them close up, to be looked at or put right."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

import htpy as h
from markupsafe import Markup

from companion.dashboard.kit.widgets import button, buttons, choice, name
from companion.dashboard.pages.table import corrections
from companion.dashboard.pages.table.glance import Glance
from companion.dashboard.parts.cards import card_name, drawn, picker
from companion.dashboard.parts.moves import row_as_it_lay, sentence, standing
from companion.dashboard.parts.verdicts import played_on
from companion.dashboard.view import View
from companion.game.cards import Card
from companion.review.correcting import with_card, with_player
from companion.review.moves import Did, Move
from companion.review.wording import reason_for, standing_of
from companion.words import Message, say

_LISTED = 30


def play_by_play(glance: Glance) -> h.Node:
    lines = list(islice(_lines(glance), _LISTED))
    view = glance.view
    if not lines:
        return h.section(".play-by-play.empty")[h.p[Message("moves-none-by-hand" if glance.by_hand else "moves-none")]]
    has_review = glance.is_host and glance.sheet is not None and not view.running.in_demo
    return h.section(".play-by-play", aria_label=say(Message("moves-title")))[
        lines,
        has_review and buttons(button(Message("moves-all"), view.tap(view.go, "review", view.night.game_id), "small")),
    ]


def _lines(glance: Glance) -> Iterator[h.Node]:
    *earlier, current = glance.deals
    yield from (_line(glance.view, move) for move in reversed(current.moves))
    for back, deal in enumerate(deal for deal in reversed(earlier) if deal.moves):
        yield h.h3[Message("moves-earlier-round" if back else "moves-last-round")]
        yield from (_line(glance.view, move) for move in reversed(deal.moves))


def _line(view: View, move: Move) -> h.Node:
    label, content = _drawn_once(move, view.language)
    return h.button(
        view.tap(view.open, close_up, move.number),
        class_=["move", move.taken_back and "taken-back"],
        id=f"move-{move.number}",
        type="button",
        aria_label=label,
    )[content]


@lru_cache(maxsize=8 * _LISTED)
def _drawn_once(move: Move, language: str) -> tuple[str, Markup]:
    """Drawing every line anew twice a second would cost more than the rest of the page."""
    what: h.Node = played_on(move.target, move.cards)
    if move.did is not Did.PLAY:
        cards = [h.span(".card.back")] if move.did is Did.DRAW else [drawn(card) for card in move.cards]
        what = h.span(".played-on")[cards, h.span[Message(f"moves-{move.did.replace('_', '-')}")]]
    spoken = (Message("moves-spoken", turn=move.turn, move=sentence(move)), *([standing_of(move)] if move.call else []))
    content = h.fragment[h.b(".turn")[move.turn], h.span(".mover")[name(move.player or "")], what, standing(move)]
    return say(Message("sentences", parts=spoken), language), Markup(content)


def _find(glance: Glance, number: int) -> Move | None:
    return next((move for deal in reversed(glance.deals) for move in deal.moves if move.number == number), None)


def _picture_of(glance: Glance, move: Move) -> str | None:
    """Its address, while it is in memory. A picture of the room is not for the players' own phones."""
    rulings = (ruling for ruling in reversed(glance.snapshot.rulings) if ruling.play in move.calls)
    jpeg = next((ruling.picture_jpeg for ruling in rulings if ruling.picture_jpeg), None)
    return glance.view.running.pictures.address(jpeg) if jpeg and glance.is_host else None


def close_up(view: View, number: int) -> h.Node:
    glance = Glance.of(view)
    if (move := _find(glance, number)) is None:
        return None
    address = _picture_of(glance, move)
    return [
        h.h2[sentence(move)],
        h.div(".close-up")[
            h.div[
                h.p(".quiet")[Message("move-turn", turn=move.turn), " ", standing(move)],
                row_as_it_lay(move),
                move.call is not None and h.p[reason_for(move)],
            ],
            address and h.img(src=address, alt=say(Message("moves-picture"))),
        ],
        glance.is_host and _ways_to_correct(view, move),
    ]


def _ways_to_correct(view: View, move: Move) -> h.Node:
    players = [
        choice(name(player), view.tap(_correct_player, view, move.number, seat), seat == move.seat)
        for seat, player in enumerate(move.players)
    ]
    cards = [drawn(card, view.tap(view.open, _which_card, move.number, at)) for at, card in enumerate(move.cards, 1)]
    if move.did is Did.PLAY and len(cards) == 1:
        add = view.tap(view.open, _which_card, move.number, 2) | {"aria-label": say(Message("moves-add-card"))}
        cards.append(h.button(".card.gap", add, type="button")["+"])
    on = [h.span[Message("on-card")], drawn(move.target, view.tap(view.open, _which_card, move.number, 0))]
    return h.div(".put-right")[
        bool(players) and h.div[h.h3[Message("correct-who")], corrections.who(players)],
        bool(cards)
        and h.div[h.h3[Message("moves-tap-a-card")], h.div(".played-on")[cards, move.did is Did.PLAY and on]],
    ]


def _which_card(view: View, number: int, position: int) -> h.Node:
    glance = Glance.of(view)
    if (move := _find(glance, number)) is None:
        return None
    pile = (move.target, *move.cards)
    if position >= len(pile):
        return [h.h2[Message("moves-second-card")], picker(view, _correct_card, view, number, len(pile))]
    may_remove = position > 0 and len(move.cards) > 1 and not move.lies_on(glance.state)
    return [
        h.h2[Message("correct-card", card=card_name(pile[position]))],
        picker(view, _correct_card, view, number, position),
        may_remove and buttons(button(Message("moves-no-card"), view.tap(_correct_card, view, number, position, None))),
    ]


def _correct_player(view: View, number: int, seat: int) -> None:
    glance = Glance.of(view)
    if (move := _find(glance, number)) and move.seat != seat:
        view.night.table.tell(with_player(move, seat, glance.deals[-1], glance.state))
    view.open(close_up, number)


def _correct_card(view: View, number: int, position: int, card: Card | None) -> None:
    glance = Glance.of(view)
    if (move := _find(glance, number)) and (card or len(move.cards) > 1):
        view.night.table.tell(with_card(move, position, card, glance.deals[-1], glance.state))
    view.open(close_up, number)
