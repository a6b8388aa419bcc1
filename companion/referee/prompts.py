"""What is owed at the table, in words."""

from dataclasses import dataclass

from companion.referee.calls import Status
from companion.referee.state import TableState


@dataclass(frozen=True)
class Prompt:
    """`patience_s` is how long the table may stand still before it becomes a reminder; None means never."""

    text: str
    patience_s: float | None = None


def prompts(state: TableState) -> list[Prompt]:
    """The most pressing first."""
    if state.between_rounds:
        return [Prompt("The round is over. Show your cards for scoring, then deal a fresh row of two.")]
    if not state.row and not state.matched:
        return [Prompt("Lay two cards face up, as the row.")]
    return [*_for_piles(state), *_for_player(state), *_for_table(state)] or [Prompt(_whose_move(state))]


def _name(state: TableState) -> str:
    return "Whoever's turn it is" if state.player is None else state.players[state.player]


def _for_piles(state: TableState) -> list[Prompt]:
    owed = []
    for pile in state.row.values():
        target = f"the {pile.card.name}" if pile.card else "the row card"
        if pile.play is None:
            continue
        if pile.allowed or pile.play.status in (Status.LEGAL, Status.DOUBTFUL):
            when = "" if state.rules.name == "house" else " when you have finished matching"
            owed.append(Prompt(f"Clear the pile on {target}{when}.", 25))
        elif pile.play.status is Status.ILLEGAL:
            owed.insert(0, Prompt(f"Take back what lies on {target}, or allow the play."))
        else:
            owed.insert(0, Prompt(pile.play.reason))
    if state.refills_due:
        owed.append(Prompt("The row is short: refill it to two cards from the stock.", 8))
    return owed


def _for_player(state: TableState) -> list[Prompt]:
    owed, name, due = [], _name(state), state.placements_due
    if due and state.rules.name == "house":
        owed.append(Prompt(f"{name}: with two cards left, put one beside the row.", 15))
    elif due and state.matched:
        cards = "one card" if due == 1 else f"{due} cards"
        owed.append(Prompt(f"{name}: put {cards} from your hand in the row for the colour bonus.", 15))
    elif due:
        owed.append(Prompt(f"{name}: make a match, or add a card to the row."))
    if state.rules.name == "mattel" and state.hand_size == 2:
        owed.append(Prompt(f'{name} holds two cards: call "DOS".'))
    return owed


def _for_table(state: TableState) -> list[Prompt]:
    owed = []
    if drawers := [f"{name} draws {n}" for name, n in zip(state.players, state.draws_owed, strict=True) if n]:
        owed.append(Prompt(f"Cards are owed: {', '.join(drawers)}.", 20))
    if state.hand_size == 0:
        owed.append(Prompt(f"{_name(state)} seems to be out. Everyone else: show your cards for scoring."))
    if state.is_stalled:
        owed.append(Prompt("Nobody has matched for a long time. You may discard the two main piles and deal new ones."))
    return owed


def _whose_move(state: TableState) -> str:
    if state.player is None:
        return "Match a row card, or draw."
    name, following = _name(state), state.players[(state.player + 1) % len(state.players)]
    if state.placed or (state.matched and state.rules.name == "mattel"):
        return f"{following} is next: match a row card, or draw."
    if state.matched or state.drawn:
        return f"{name} may match{' again' if state.matched else ''}; then {following} is next."
    return f"{name}: match a row card, or draw."
