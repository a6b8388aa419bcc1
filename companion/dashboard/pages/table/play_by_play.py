"""Who played what: the latest moves, and one of them close up, to be looked at or put right. None closes a dialog."""

from collections.abc import Callable, Iterator, Mapping
from itertools import islice

import htpy as h

from companion.dashboard.kit.widgets import button, buttons, choice, name
from companion.dashboard.pages import mistake
from companion.dashboard.pages.table import corrections
from companion.dashboard.parts.cards import card_name, drawn, picker
from companion.dashboard.parts.films import picture_of
from companion.dashboard.parts.moves import row_as_it_lay, standing
from companion.dashboard.parts.standings import colour_of
from companion.dashboard.parts.verdicts import played_on
from companion.dashboard.view import View
from companion.game.cards import Card
from companion.live.snapshot import Snapshot
from companion.record.entries import Drew, Move, Placed, Played
from companion.record.rounds import Moment, Record
from companion.referee import commands
from companion.review.wording import cards_of, reason_for, sentence, standing_of
from companion.words import Message, say

# The dialog about a move that is opened again once one of its cards has been put right.
Back = Callable[[View, int], h.Node] | None
_LISTED = 30


def latest_moves(view: View) -> h.Node:
    now = view.night.now
    has_review = view.is_host and now.sheet is not None
    return [
        h.h2[Message("moves-title")],
        h.div(".play-by-play")[list(islice(_lines(view, now), _LISTED))],
        has_review and buttons(button(Message("moves-all"), view.tap(view.go, "review", now.game_id), "small")),
    ]


def _lines(view: View, now: Snapshot) -> Iterator[h.Node]:
    for played in (one for one in reversed(now.record.rounds) if one.has_moves):
        yield h.h3[Message("table-round", round=played.number)]
        for moment in reversed(played.moves):
            if isinstance(moment.act, Move):
                yield _line(view, moment, moment.act, now.record.sheet.names)


def _line(view: View, moment: Moment, move: Move, names: Mapping[int, str]) -> h.Node:
    turn = moment.after.turn
    spoken = [Message("moves-spoken", turn=turn, move=sentence(moment, names))]
    if isinstance(move, Played):
        what = played_on(move.ruling.target, move.cards)
        spoken.append(standing_of(move))
    elif isinstance(move, Placed):
        what = h.span(".played-on")[[drawn(card) for card in cards_of(moment)], h.span[Message("moves-place")]]
    elif isinstance(move, Drew):
        what = h.span(".played-on")[h.span(".card.back"), h.span[Message("moves-draw")]]
    else:
        what = h.span(".played-on")[h.span[Message("moves-missed-call")]]
    mover = move.player is not None and h.span(class_=["mover", colour_of(move.player)])[name(names[move.player])]
    return h.button(
        view.tap(view.open, close_up, move.id),
        class_=["move", isinstance(move, Played) and move.taken_back and "taken-back"],
        id=f"move-{move.id}",
        type="button",
        aria_label=say(Message("sentences", parts=spoken)),
    )[h.b(".turn")[turn], mover, what, standing(move)]


def _game_of(view: View) -> str | None:
    """The open game, or the saved one that Review shows."""
    return (view.page == "review" and view.about) or view.night.now.game_id


def _record_of(view: View) -> Record:
    return view.night.record_of(game_id) if (game_id := _game_of(view)) else view.night.now.record


def close_up(view: View, move_id: int) -> h.Node:
    record = _record_of(view)
    if (moment := record.moment_of(move_id)) is None or not isinstance(move := moment.act, Move):
        return None
    jpeg = picture_of(view, _game_of(view), move)
    return [
        h.h2[sentence(moment, record.sheet.names)],
        h.div(".close-up")[
            h.div[
                h.p(".quiet")[Message("move-turn", turn=moment.after.turn), " ", standing(move)],
                row_as_it_lay(moment),
                isinstance(move, Played) and h.p[reason_for(move)],
            ],
            jpeg is not None and h.img(src=view.picture_address(jpeg), alt=say(Message("moves-picture"))),
        ],
        view.is_host and _ways_to_correct(view, moment, move, record.sheet.names),
    ]


def _ways_to_correct(view: View, moment: Moment, move: Move, names: Mapping[int, str]) -> h.Node:
    choices = [
        choice(name(names[player]), view.tap(_credit, view, move.id, player), player == move.player)
        for player in moment.after.players
    ]
    return [
        h.div(".put-right")[
            bool(choices) and h.div[h.h3[Message("correct-who")], corrections.who(choices)],
            isinstance(move, Played | Placed)
            and h.div[h.h3[Message("moves-tap-a-card")], cards_to_correct(view, moment, close_up)],
        ],
        buttons(
            button(
                Message("moves-strike"), view.telling(commands.Strike(move.id), game_id=_game_of(view)), "small danger"
            ),
            button(Message("mistake-button"), view.tap(mistake.about_move, view, _game_of(view), move.id), "small"),
        ),
    ]


def cards_to_correct(view: View, moment: Moment, back: Back) -> h.Element:
    """Close up, a lone card has a gap beside it for a second."""

    def face(card: Card | None, position: int) -> h.Element:
        return drawn(card, view.tap(view.open, which_card, moment.act.id, position, back))

    if not isinstance(move := moment.act, Played):
        return h.span(".played-on")[[face(card, 0) for card in cards_of(moment)]]
    cards = [face(card, position) for position, card in enumerate(move.cards, move.beneath + 1)]
    if back and len(cards) == 1:
        add = view.tap(view.open, which_card, move.id, move.beneath + 2, back)
        cards.append(h.button(".card.gap", add, type="button", aria_label=say(Message("moves-add-card")))["+"])
    return h.span(".played-on")[cards, h.span[Message("on-card")], face(move.ruling.target, 0)]


def which_card(view: View, move_id: int, position: int, back: Back) -> h.Node:
    """`position` 0 is the row card, and one past the last adds a card."""
    if (moment := _record_of(view).moment_of(move_id)) is None:
        return None
    move = moment.act
    pile = (move.ruling.target, *move.ruling.cards) if isinstance(move, Played) else cards_of(moment)
    if position >= len(pile):
        return [h.h2[Message("moves-second-card")], picker(view, _correct_card, view, move_id, len(pile), back)]
    remove = button(Message("moves-no-card"), view.tap(_correct_card, view, move_id, position, back, None))
    return [
        h.h2[Message("correct-card", card=card_name(pile[position]))],
        picker(view, _correct_card, view, move_id, position, back),
        position > 0 and buttons(remove),
    ]


def _credit(view: View, move_id: int, player: int) -> None:
    view.night.tell(commands.Credit(move_id, player), game_id=_game_of(view))
    view.open(close_up, move_id)


def _correct_card(view: View, move_id: int, position: int, back: Back, card: Card | None) -> None:
    corrections.correct(view, commands.CorrectCard(move_id, position, card), _game_of(view))
    if back:
        view.open(back, move_id)
