"""What simulated players choose to do, rightly and wrongly."""

from itertools import combinations
from random import Random

from companion.game.matching import Bonus, bonus_for, find_fault, partners
from companion.game.round import Round
from companion.game.turn import Action, Match, Turn


class LaxRound(Round):
    """A round at a table where nobody checks."""

    def get_away_with(self, match: Match) -> None:
        self._match(match)

    def slip_in_a_match(self, rng: Random, twin: bool) -> None:
        """Swap one of the player's cards for one in the stock that matches, or that is a row card's `twin`."""
        hand = self.hands[self.player]
        for depth, card in enumerate(self.stock):
            if card in self.row if twin else any(not find_fault(target, [card], self.rules) for target in self.row):
                place = rng.randrange(len(hand))
                hand[place], self.stock[depth] = card, hand[place]
                return

    def slip_in_a_double(self) -> Match | None:
        """Swap two of the player's cards for a pair from the stock that earns a double bonus."""
        for pile, target in enumerate(self.row):
            for one, other in combinations(range(len(self.stock)), 2):
                pair = self.stock[one], self.stock[other]
                if not find_fault(target, pair, self.rules) and bonus_for(target, pair, self.rules) is Bonus.DOUBLE:
                    hand = self.hands[self.player]
                    self.stock[one], self.stock[other], hand[:2] = hand[0], hand[1], pair
                    return Match(pile, pair)
        return None


def choose(turn: Turn, rng: Random, twins: bool) -> Action:
    """Any match if there is one; with `twins`, a card on its twin before any other."""
    actions = turn.legal_actions()
    matches = [action for action in actions if isinstance(action, Match)]
    on_twin = [match for match in matches if twins and match.cards == (turn.row[match.pile],)]
    return rng.choice(on_twin or matches or actions)


def plain_foul(turn: Turn, rng: Random) -> Match | None:
    """A match that no further card could mend. Each kind of fault is as likely as another."""
    kinds: dict[object, list[Match]] = {}
    hand = rng.sample(turn.hand, min(len(turn.hand), 7))
    for pile in _open_piles(turn):
        for cards in (cards for count in (1, 2, 3) for cards in combinations(hand, count)):
            fault = find_fault(turn.row[pile], cards, turn.rules)
            if fault and not (len(cards) == 1 and partners(turn.row[pile], cards[0], turn.rules)):
                kinds.setdefault((fault, len(cards)), []).append(Match(pile, cards))
    return rng.choice(rng.choice(list(kinds.values()))) if kinds else None


def half_a_pair(turn: Turn, rng: Random) -> Match | None:
    """A card that is no match alone, but could begin a pair."""
    halves = [
        Match(pile, (card,))
        for pile in _open_piles(turn)
        for card in turn.hand
        if find_fault(turn.row[pile], [card], turn.rules) and partners(turn.row[pile], card, turn.rules)
    ]
    return rng.choice(halves) if halves else None


def _open_piles(turn: Turn) -> list[int]:
    return [pile for pile in range(len(turn.row)) if pile not in turn.matched_piles]
