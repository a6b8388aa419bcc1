"""What each step of a story costs: roughly the negative logarithm of its odds, so that 3 is one in twenty.

`dos-companion train-tracker` looks for better ones.
"""

import math

from msgspec import Struct

from companion.game.cards import Card, copies


class Costs(Struct, frozen=True):
    choice: float = 0.6  # one of two things that are as likely
    overlooked: float = 1.8  # it was done while the camera could not see
    # A card that is seen, and is no part of the row
    stray: float = 10.0  # where a move would lie
    aside: float = 6.0  # away from the row
    among: float = 1.2  # one of several, or on the discard pile
    new_heap: float = 4.0  # the discard pile is started elsewhere
    # A card of the row
    missing: float = 10.0  # it is not seen where it should be
    fleeting: float = 4.0  # it was barely seen
    moved: float = 1.0  # and as much again for each card width
    misread: float = 10.5  # it is read surely as another
    refocused: float = 3.5  # the same, where no hand came that could have laid one on it
    unsure: float = 2.1  # or where the reader had its doubts
    # Laying cards on a row card
    askew: float = 1.5  # for each card width to the side, squared
    untouched: float = 1.5  # no hand was near
    beside: float = 4.0
    twin: float = 3.0  # on its twin, which has not been seen beside it
    flown_twin: float = 2.25  # the same, though it was seen on its way
    second_twin: float = 4.0  # the same, as the second of a pair
    half: float = 1.2
    wrong: float = 3.5
    added: float = 2.0  # to a match that was whole
    left_behind: float = 2.0  # play goes on while what is no match lies there
    # Taking them away
    thought_again: float = 3.0  # half a pair is taken back
    undone: float = 7.0  # a good match is taken back
    cleared_half: float = 4.0
    cleared_wrong: float = 6.0
    glimpsed: float = 2.0  # the card that finished a match showed only on the discards
    in_flight: float = 3.6  # or only in a hand
    vanished: float = 8.0  # a row card goes with nothing seen on it
    dealt_over: float = 4.5
    same_face: float = 4.5  # a card is just like another by chance
    # New row cards
    next_to: float = 1.0  # in a new place on the row's line
    off_line: float = 4.0
    crowded: float = 5.0  # on another card, or together with others
    wrong_source: float = 3.4  # a card from the hand that seems to come from the stock; half as much the other way
    early: float = 1.8  # a refill before the match is cleared
    undue: float = 4.5
    # Turns
    draw: float = 1.0  # a turn is only a draw
    unseen_draw: float = 3.5  # the same, though no hand went to the stock
    hasty: float = 2.0  # and though there was no time for it
    skipped: float = 5.0  # something that the rules ask for is left out
    other_arm: float = 5.0  # it is not the arm of the player who moves
    helper: float = 1.8  # somebody else clears, refills or draws for them
    idle_reach: float = 3.4  # a hand pauses at the stock for nothing
    # Rounds
    miscounted: float = 3.5  # the round ends with a card left in the winner's hand, or goes on with none
    swept: float = 5.0  # with no hands shown
    played_on: float = 5.0  # it was not over after all
    lingering: float = 1.5  # every few seconds, for what should have been put right by now

    def by_chance(self, card: Card | None) -> float:
        """That a card is just like another. The deck has three of most faces, and many a Wild DOS."""
        return self.same_face - math.log(copies(card) / 3 if card else 1)


COSTS = Costs()
