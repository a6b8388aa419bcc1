"""That was wrong: a few dialogs that ask what really happened, and end in a file. They change nothing in the game."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

import htpy as h
from msgspec.structs import replace

from companion import __version__
from companion.dashboard.kit.tab import Attributes, Fields
from companion.dashboard.kit.widgets import button, buttons, choice, name, note, submit
from companion.dashboard.parts.cards import drawn, picker, spread
from companion.dashboard.parts.films import picture_of
from companion.dashboard.view import View
from companion.errors import InputError
from companion.game.cards import Card
from companion.record.count import parse_points
from companion.record.entries import Scored, Status, Step
from companion.record.rounds import Record, Round
from companion.referee.calls import rule
from companion.review.mistakes import (
    FILE_NAME,
    LONGEST_NOTE,
    Fact,
    Mistake,
    as_first_seen,
    fact_of,
    mistake_in,
    packed,
    seats_in,
)
from companion.review.wording import sentence
from companion.sight.look import Look
from companion.storage.films import film_of
from companion.vision.pictures import as_jpeg
from companion.words import Message, say

_LATEST_MOVES, _MOST_CARDS = 4, 12


@dataclass(eq=False)
class _Telling:
    """All is as it was at the first tap, however play goes on meanwhile."""

    record: Record
    played: Round
    looks: list[Look]
    picture: bytes | None
    is_film: bool
    wrong: Fact | None = None
    right: Fact | None = None

    @property
    def seats(self) -> Mapping[int, int]:
        return seats_in(self.played)


def mistake_button(view: View) -> h.Node:
    """For the Table page. Without a camera, nothing was seen that could be wrong."""
    offered = view.is_host and view.night.now.camera.source is not None
    return offered and button(Message("mistake-button"), view.tap(_about_the_table, view), "small")


def about_move(view: View, game_id: str | None, move_id: int) -> None:
    """It starts from the players' own correction, if they have made one. A move that they tapped in was missed."""
    record = view.night.record_of(game_id) if game_id else view.night.now.record
    played, move = record.round_of(move_id), record.moment_of(move_id)
    if played is None or move is None:
        raise InputError(Message("word-move-gone"))
    telling, seen = (
        _begin(view, game_id, record, played, picture_of(view, game_id, move.act)),
        as_first_seen(record).moment_of(move_id),
    )
    telling.wrong = fact_of(seen, telling.seats) if seen and not seen.step.by_hand else None
    _ask(view, telling, fact_of(move, telling.seats))


def _begin(view: View, game_id: str | None, record: Record, played: Round, picture: bytes | None) -> _Telling:
    is_on_table = game_id == view.night.now.game_id and played is record.round
    looks = view.night.trail.looks_of(game_id, record, played, is_on_table)
    return _Telling(record, played, looks, picture, film_of(view.night.games, game_id or "") is not None)


def _about_the_table(view: View) -> None:
    night, now = view.night, view.night.now
    frame = night.frame if view.sees_camera and not night.hands.showing else None
    played = now.record.just_scored or now.record.round
    view.open(
        _what_was_wrong,
        now.game_id,
        _begin(view, now.game_id, now.record, played, as_jpeg(frame.picture) if frame else None),
    )


def _what_was_wrong(view: View, game_id: str | None, telling: _Telling) -> h.Node:
    record, played = telling.record, telling.played
    moves = [
        button(sentence(move, record.sheet.names), view.tap(about_move, view, game_id, move.act.id), "small")
        for move in played.moves[: -_LATEST_MOVES - 1 : -1]
    ]
    row = Fact(kind="row", cards=tuple(pile.card for pile in played.table.row.values()))
    ended = next((one for one in reversed(record.rounds) if one.is_past or one.ended), None)
    others = [
        button(Message("mistake-missed"), view.tap(_ask, view, telling, Fact(kind="play", cards=(None,)))),
        played is record.round and button(Message("mistake-row"), view.tap(_ask, view, telling, row, row)),
        ended is not None
        and bool(ended.players)
        and button(Message("mistake-score", round=ended.number), view.tap(_about_score, view, game_id, record, ended)),
        button(Message("mistake-other"), view.tap(_ask, view, telling, None)),
    ]
    return [h.h2[Message("mistake-what")], h.div(".mistake-moves")[moves], buttons(others)]


def _about_score(view: View, game_id: str | None, record: Record, played: Round) -> None:
    telling = _begin(view, game_id, record, played, picture_of(view, game_id, played))
    seat = telling.seats.get(-1 if played.winner is None else played.winner)
    score = Fact(kind="score", seat=seat, points=played.score.points if played.score else None)
    is_the_cameras = played.scored and not any(step.by_hand and _scores(step, played) for step in record.steps)
    _ask(view, telling, score, score if is_the_cameras else None)


def _scores(step: Step, played: Round) -> bool:
    return any(isinstance(entry, Scored) and entry.round == played.id for entry in step.entries)


def _ask(view: View, telling: _Telling, right: Fact | None, wrong: Fact | None = None) -> None:
    telling.right, telling.wrong = right, wrong or telling.wrong
    view.open(_what_happened if right else _in_words, telling)


def _what_happened(view: View, telling: _Telling) -> h.Node:
    if (right := telling.right) is None:
        return None

    def changing(**changes: object) -> Attributes:
        return view.tap(_ask, view, telling, replace(right, **changes))

    names = telling.record.sheet.names
    who = [
        choice(name(names[player]), changing(seat=seat), seat == right.seat) for player, seat in telling.seats.items()
    ]
    verdicts = [
        choice(Message(f"mistake-was-{status}"), changing(status=status), status is right.status)
        for status in (Status.LEGAL, Status.ILLEGAL)
    ]
    points = h.input(".number", type="text", inputmode="numeric", name="points", value=f"{right.points or ''}")
    denial = telling.wrong and right.kind in ("play", "place", "draw")
    return h.form(view.form(_told, view, telling))[
        h.h2[Message("mistake-happened")],
        bool(who) and right.kind != "row" and [h.h3[Message("mistake-who", kind=right.kind)], buttons(who)],
        right.kind in ("play", "place", "row") and [h.h3[Message("mistake-cards")], _cards(view, telling, right)],
        right.kind == "play" and buttons(verdicts),
        right.kind == "score" and h.label(".field")[Message("column-points"), points],
        buttons(
            submit(Message("mistake-next"), "main"),
            bool(denial) and button(Message("moves-strike"), view.tap(_ask, view, telling, None)),
        ),
    ]


def _cards(view: View, telling: _Telling, right: Fact) -> h.Node:
    def face(card: Card | None, position: int | None) -> h.Node:
        return drawn(card, view.tap(view.open, _which_card, telling, position))

    add = view.tap(view.open, _which_card, telling, len(right.cards))
    has_room = len(right.cards) < {"play": 3, "row": _MOST_CARDS}.get(right.kind, 1)
    return spread(
        [face(card, position) for position, card in enumerate(right.cards)],
        has_room and h.button(".card.gap", add, type="button", aria_label=say(Message("moves-add-card")))["+"],
        right.kind == "play" and [h.span[Message("on-card")], face(right.target, None)],
    )


def _which_card(view: View, telling: _Telling, position: int | None) -> h.Node:
    """A `position` of None is the row card."""
    cards = telling.right.cards if telling.right else ()
    remove = button(Message("moves-no-card"), view.tap(_set_card, view, telling, position, None))
    return [
        h.h2[Message("choose-a-card")],
        picker(view, _set_card, view, telling, position),
        position is not None and position < len(cards) > 1 and buttons(remove),
    ]


def _set_card(view: View, telling: _Telling, position: int | None, card: Card | None) -> None:
    if (right := telling.right) is None:
        return
    if position is None:
        right = replace(right, target=card)
    else:
        right = replace(right, cards=(*right.cards[:position], *filter(None, [card]), *right.cards[position + 1 :]))
    if right.kind == "play":
        right = replace(right, status=rule(right.target, right.cards, telling.played.table.rules, final=True).status)
    _ask(view, telling, right)


def _told(view: View, telling: _Telling, fields: Fields) -> None:
    if (right := telling.right) is None:
        return
    if None in right.cards or (right.kind == "play" and right.target is None):
        raise InputError(Message("mistake-name-the-cards"))
    if right.kind == "score":
        right = replace(right, points=parse_points(fields.get("points", "")))
    if right == telling.wrong:
        raise InputError(Message("mistake-unchanged"))
    telling.right = right
    view.open(_in_words, telling)


def _in_words(view: View, telling: _Telling) -> h.Node:
    return h.form(view.form(_finish, view, telling))[
        h.h2[Message("mistake-more")],
        h.textarea(
            ".mistake-note", name="note", rows=3, maxlength=LONGEST_NOTE, aria_label=say(Message("mistake-more"))
        ),
        telling.picture is not None
        and [
            h.label(".tick")[h.input(type="checkbox", name="picture"), Message("mistake-picture")],
            _picture(view, telling.picture),
        ],
        buttons(submit(Message("mistake-next"), "main")),
    ]


def _finish(view: View, telling: _Telling, fields: Fields) -> None:
    words = fields.get("note", "")[:LONGEST_NOTE]
    if not (words.strip() or telling.wrong or telling.right):
        raise InputError(Message("mistake-say-what"))
    mistake = mistake_in(telling.record, telling.played, telling.wrong, telling.right, words, __version__)
    view.open(
        _the_file,
        replace(mistake, hindsight=telling.is_film),
        telling.looks,
        telling.picture if "picture" in fields else None,
    )


def _the_file(view: View, mistake: Mistake, looks: list[Look], picture: bytes | None) -> h.Node:
    link = view.download(FILE_NAME, partial(packed, mistake, looks, picture))
    return [
        h.h2[Message("mistake-ready")],
        h.ul[[h.li[line] for line in mistake.lines]],
        h.p(".quiet")[Message("mistake-holds", picture=picture is not None)],
        not looks and note(Message("mistake-no-looks"), "ask"),
        picture is not None and _picture(view, picture),
        buttons(h.a(".button.main", link)[Message("mistake-save")]),
        h.p(".quiet")[Message("mistake-pass-on")],
    ]


def _picture(view: View, jpeg: bytes) -> h.Node:
    return h.img(".real-picture", src=view.picture_address(jpeg), alt=say(Message("moves-picture")))
