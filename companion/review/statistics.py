"""What each player did, in one game or over many."""

from collections.abc import Iterable
from dataclasses import dataclass

from companion.game.entries import HandScored
from companion.game.names import name_key
from companion.review.moves import Did
from companion.review.rounds import Review, review_game
from companion.storage.games import SavedGame, SavedGames


@dataclass
class Figures:
    """`pairs` are among the `matches`, and `wilds` are cards in them. `given_away` is what the player's hands scored
    for others, where it is known: one heap counted for several losers is nobody's."""

    rounds_won: int = 0
    matches: int = 0
    pairs: int = 0
    wilds: int = 0
    draws: int = 0
    fouls: int = 0
    given_away: int = 0

    def __add__(self, other: "Figures") -> "Figures":
        return Figures(**{figure: count + getattr(other, figure) for figure, count in vars(self).items()})


def figures_of(review: Review) -> dict[str, Figures]:
    """By name, for everyone who sat at the table."""
    sheet = review.sheet
    figures = {name: Figures() for name in sheet.names.values()}
    for move in review.moves:
        if (own := figures.get(move.player or "")) is None:
            continue
        own.draws += move.did is Did.DRAW
        own.fouls += move.is_foul
        if move.is_match:
            own.matches += 1
            own.pairs += len(move.cards) == 2
            own.wilds += sum(card.is_wild_dos or card.is_wild_number for card in move.cards if card)
    for scored in sheet.rounds:
        figures[sheet.names[scored.winner]].rounds_won += 1
        losers = [player for player in sheet.at_table(scored.round_id) if player != scored.winner]
        for hand in [HandScored(player=losers[0], points=scored.points)] if len(losers) == 1 else scored.hands:
            if hand.player is not None:
                figures[sheet.names[hand.player]].given_away += hand.points
    return figures


class AllGames:
    """Reading every log takes a while, so a game is read again only when it has changed."""

    def __init__(self) -> None:
        self._known: dict[str, tuple[SavedGame, dict[str, Figures]]] = {}

    def figures(self, games: SavedGames) -> dict[str, Figures]:
        """Whoever has won the most rounds comes first."""
        saved = games.all()
        for game in saved:
            if game.id not in self._known or self._known[game.id][0] is not game:
                self._known[game.id] = game, figures_of(review_game(games, game.id))
        totals = added_up(self._known[game.id][1] for game in saved)
        return dict(sorted(totals.items(), key=lambda entry: -entry[1].rounds_won))


def added_up(games: Iterable[dict[str, Figures]]) -> dict[str, Figures]:
    """One name, however it is capitalised, is one person."""
    names: dict[str, str] = {}
    totals: dict[str, Figures] = {}
    for game in games:
        for name, figures in game.items():
            first = names.setdefault(name_key(name), name)
            totals[first] = totals.get(first, Figures()) + figures
    return totals
