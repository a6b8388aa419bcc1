"""What each step of a story costs: the negative logarithm of its odds, so that 3 is one in twenty."""

from msgspec import Struct


class Costs(Struct, frozen=True):
    # A card that is seen, and is no part of the row
    stray: float = 10.0  # on the row, or where it has been
    aside: float = 6.0  # away from it
    among: float = 1.2  # one of several, under an older card, or on the discard pile
    new_heap: float = 4.0  # the discard pile is started elsewhere
    # A card of the row
    missing: float = 10.0  # it is not seen where it should be
    fleeting: float = 4.0  # it was barely seen
    moved: float = 1.0  # and as much again for each card width
    misread: float = 7.0
    # Laying cards on a row card
    askew: float = 1.5  # for each card width to the side, squared
    beside: float = 4.0
    half: float = 1.2
    wrong: float = 3.5
    added: float = 2.0  # to a match that was whole
    # Taking them away
    thought_again: float = 3.0  # half a pair is taken back
    undone: float = 7.0  # a good match is taken back
    left_wrong: float = 4.0  # what is no match is cleared, or play goes on
    glimpsed: float = 2.0  # the card that finished a match showed only as it was cleared
    twin: float = 5.0  # it lay unseen on its twin
    vanished: float = 8.0  # a row card goes with nothing seen on it
    dealt_over: float = 4.5
    same_face: float = 4.5  # the fresh card is just like the one that it replaces
    # New row cards
    next_to: float = 1.0  # in a new place on the row's line
    off_line: float = 4.0
    crowded: float = 5.0  # on another card, or together with others
    wrong_source: float = 2.0  # a refill that did not come from the stock, or a card from the hand that did
    undue: float = 4.5
    # Turns
    choice: float = 0.6  # one of two things that a player may as well do
    unseen_draw: float = 3.5
    skipped: float = 5.0  # something that the rules ask for is left out
    other_arm: float = 3.2  # it is not the arm of the player who moves
    helper: float = 1.8  # somebody else clears, refills or draws for them
    idle_reach: float = 3.4  # a hand pauses at the stock for nothing
    # Rounds
    miscounted: float = 3.5  # the round ends with a card left in the winner's hand, or goes on with none
    swept: float = 5.0  # with no hands shown
    lingering: float = 1.5  # every few seconds, for what should have been put right by now


COSTS = Costs()
