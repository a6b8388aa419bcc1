"""What each player did, in one game or over many. One name, however it is capitalised, is one person."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from companion.game.sheet import HandScore, Sheet, name_key
from companion.record.entries import Drew, Move, Played, Status
from companion.record.rounds import Record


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


@dataclass
class Wins:
    name: str
    wins: int = 0
    games: int = 0


def figures_of(record: Record) -> dict[str, Figures]:
    """By name, for everyone who sat at the table."""
    sheet = record.sheet
    figures = {player: Figures() for player in sheet.names}
    for move in (act for played in record.rounds for act in played.acts.values()):
        if not isinstance(move, Move) or move.player is None or (own := figures.get(move.player)) is None:
            continue
        own.draws += isinstance(move, Drew)
        if isinstance(move, Played) and move.is_match:
            own.matches += 1
            own.pairs += len(move.cards) == 2
            own.wilds += sum(card.is_wild_dos or card.is_wild_number for card in move.cards if card)
        elif isinstance(move, Played):
            own.fouls += move.status is Status.ILLEGAL
    for line in sheet.lines:
        score = line.score
        figures[score.winner].rounds_won += 1
        losers = [player for player in line.at_table if player != score.winner]
        for hand in [HandScore(losers[0], score.points)] if len(losers) == 1 else score.hands:
            if hand.player is not None:
                figures[hand.player].given_away += hand.points
    return {sheet.names[player]: own for player, own in figures.items()}


def added_up(games: Iterable[Mapping[str, Figures]]) -> dict[str, Figures]:
    """Whoever has won the most rounds comes first."""
    names: dict[str, str] = {}
    totals: dict[str, Figures] = {}
    for game in games:
        for name, figures in game.items():
            first = names.setdefault(name_key(name), name)
            totals[first] = totals[first] + figures if first in totals else figures
    return dict(sorted(totals.items(), key=lambda entry: -entry[1].rounds_won))


def wins(sheets: Iterable[Sheet]) -> list[Wins]:
    """Over the games that are over, the most wins first."""
    by_name: dict[str, Wins] = {}
    for sheet in (sheet for sheet in sheets if sheet.over):
        for player in sheet.totals:
            own = by_name.setdefault(name_key(sheet.names[player]), Wins(sheet.names[player]))
            own.games += 1
            own.wins += player in sheet.winners
    return sorted(by_name.values(), key=lambda own: (-own.wins, own.games))
