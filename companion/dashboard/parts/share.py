"""A finished game as one picture. `share.js` draws it, since only the browser has fonts for every name."""

import json
from itertools import accumulate
from typing import Any

import htpy as h

from companion.dashboard.parts.standings import about_game, colour_of, outcome, ranking
from companion.dashboard.view import View
from companion.game.cards import Card
from companion.record.rounds import Record
from companion.review.highlights import recap
from companion.storage.games import SavedGame
from companion.words import Message, isolated, say


class _Posters(dict[tuple[str, str], tuple[SavedGame, str]]):
    """By game and language, with the state of the game that each was made from."""


def share_button(view: View, game_id: str | None, look: str = "button small") -> h.Node:
    """Nothing, unless somebody has won. On a plain page the `look` is "download"."""
    game = next((game for game in view.night.games.all() if game.id == game_id), None)
    if game is None or not game.sheet.winners:
        return None
    posters, key = view.page_draft(_Posters), (game.id, view.language)
    if key not in posters or posters[key][0] is not game:
        posters[key] = game, json.dumps(_poster(game, view.night.record_of(game.id)))
    return h.button(class_=look, type="button", data_poster=posters[key][1])[Message("share")]


def _poster(game: SavedGame, record: Record) -> dict[str, Any]:
    sheet = record.sheet
    scores = [line.score for line in sheet.lines]
    players = [
        {
            "name": isolated(sheet.names[player]),
            "colour": colour_of(player),
            "wins": player in sheet.winners,
            "won": [score.winner == player for score in scores],
            "totals": list(accumulate(score.points * (score.winner == player) for score in scores)),
        }
        for player, _ in ranking(sheet)
        if player in sheet.listed
    ]
    return {
        "file": f"dos-{game.started.astimezone():%Y-%m-%d-%H%M}.png",
        "title": say(outcome(sheet)),
        "about": say(about_game(game)),
        "target": sheet.rules.target,
        "totalsTitle": say(Message("share-totals")),
        "momentsTitle": say(Message("share-moments")),
        "players": players,
        "moments": [{"text": say(one.text), "cards": [*map(_face, one.cards)]} for one in recap(record)],
    }


def _face(card: Card | None) -> dict[str, str]:
    colour = "unknown" if card is None else card.colour.value if card.colour else "wild"
    return {"colour": colour, "rank": card.rank if card else "?"}
