"""Games, told command by command; and a process that books rounds until it is killed."""

from datetime import UTC, datetime

from companion.game import HOUSE, parse_card, parse_cards
from companion.game.seating import Chair
from companion.record.count import HEAP, Count
from companion.record.entries import Played
from companion.record.rounds import fold
from companion.referee import commands
from companion.referee.notices import notices
from companion.referee.prompts import prompts
from companion.referee.referee import see, tap
from companion.referee.undo import undoable
from companion.review.wording import KINDS, cards_of, player_of

PLAYERS = ("Ann", "Bo", "Cy")
ANN, BO, CY = range(3)


def cards(written):
    return tuple(None if word == "?" else parse_card(word) for word in written.split())


def seating(*names, rules=HOUSE):
    """The last one deals, so the first plays first."""
    return commands.SeatPlayers(tuple(Chair(name, deals=name is names[-1]) for name in names), rules)


def scoring(round_id, winner, points):
    """A typed total for the heap, saved."""
    count = Count(winner=winner, by_hand=True, edited=True).type_total(HEAP, str(points))
    return (
        commands.StartCount(round_id),
        commands.Recount(round_id, lambda _: count),
        commands.SaveCount(round_id, count),
    )


class Game:
    """A record that grows. The camera has seen `row`, as piles 1 and 2."""

    def __init__(self, names=PLAYERS, rules=HOUSE, row="R7 B4"):
        self.record = tap(fold(), seating(*names, rules=rules) if names else commands.ChangeRules(rules))
        if row:
            self.deal(row)

    def tap(self, *said):
        self.record = tap(self.record, *said)
        return self

    def see(self, *seen):
        self.record = see(self.record, seen, datetime.now(UTC), 0)
        return self

    def deal(self, row="R7 B4"):
        return self.see(commands.Deal(), commands.SetRow(cards(row), (1, 2)))

    def play(self, pile, written, player=ANN, **how):
        return self.see(commands.Play(pile, cards(written), player, **how))

    def score(self, winner, points):
        return self.tap(*scoring(self.record.to_score.id, winner, points))

    def show(self, winner, snag=None, **hands):
        """As in `bo="R3 W2"`."""
        shown = {PLAYERS.index(name.title()): cards(hand) for name, hand in hands.items()}
        return self.see(commands.ShowHands(winner, shown, snag))

    def undo(self):
        """Returns what the button said."""
        offered = undoable(self.record)
        self.tap(commands.Undo(offered.step))
        return str(offered.label)

    def said(self, still_s=0.0):
        return [f"{notice.tone}: {notice.text}" for notice in notices(self.record, still_s)]

    @property
    def table(self):
        return self.record.table

    @property
    def sheet(self):
        return self.record.sheet

    @property
    def hands(self):
        return [self.table.hands[player] for player in self.table.players]

    @property
    def row(self):
        return [" ".join(map(str, (pile.card, *pile.played))) for pile in self.table.row.values()]

    @property
    def owed(self):
        return " ".join(str(prompt.text) for prompt in prompts(self.record))

    @property
    def last(self):
        """The latest move's id."""
        return self.record.round.moves[-1].act.id

    @property
    def moves(self):
        return told(self.record.round, self.record)


def told(played, record):
    def words(move):
        act, written = move.act, " ".join(map(str, cards_of(move)))
        what = (
            f"{written} on {act.ruling.target} {act.status}"
            if isinstance(act, Played)
            else f"{KINDS[type(act)]} {written}"
        )
        what = what.strip() + ", taken back" * getattr(act, "taken_back", False)
        return f"{move.after.turn} {player_of(move, record.sheet.names)} {what}"

    return [words(move) for move in played.moves]


def save_game(games, names, *rounds):
    game = Game(names, row=None)
    for winner, points in rounds:
        game.score(winner, points)
    return games.start(game.record.steps)


def add_to(games, game_id, *said):
    before = games.record(game_id)
    games.append(game_id, tap(before, *said).steps[len(before.steps) :])


def count(night, winner, points):
    """Open the count, with a typed total for the heap."""
    round_id = night.now.record.to_score.id
    night.tell(*scoring(round_id, winner, points)[:2])
    return night.now.record.round_with(round_id)


def book(night, winner, points):
    played = count(night, winner, points)
    night.tell(commands.SaveCount(played.id, played.count))
    return played.id


def camera_sees(night, *seen):
    night.see(*seen)


def row_of(written):
    return commands.SetRow(tuple(parse_cards(written)))


def book_for_ever(path, confirmations):
    from companion.live.night import GameNight
    from companion.storage.games import SavedGames

    night = GameNight(None, games := SavedGames(path))  # nothing is read from a picture
    night.resume(games.all()[0].id)
    while True:
        confirmations.send(book(night, len(night.now.sheet.lines) % 2, 1))
