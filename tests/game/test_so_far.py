from random import Random

import pytest

from companion.game import HOUSE, MATTEL, Bonus
from companion.game.matching import bonus_for
from companion.game.round import Round
from companion.game.so_far import Placing, SoFar
from companion.game.turn import Draw, Match, Place


@pytest.mark.parametrize(
    ("turn", "placing", "over", "probably_over"),
    [
        (SoFar(rules=HOUSE, hand_size=2), Placing.TWO_LEFT, False, False),
        (SoFar(rules=HOUSE, hand_size=2, drawn=True), None, True, True),
        (SoFar(rules=HOUSE, hand_size=5, matched=True), None, False, True),
        (SoFar(rules=HOUSE, hand_size=1, matched=True, placed=1), None, True, True),
        (SoFar(rules=MATTEL, drawn=True), Placing.AFTER_DRAW, False, False),
        (SoFar(rules=MATTEL, matched=True, uncleared=True), None, False, False),
        (SoFar(rules=MATTEL, matched=True), None, True, True),
        (SoFar(rules=MATTEL, matched=True, bonus_cards=1), Placing.BONUS, False, False),
        (SoFar(rules=MATTEL, matched=True, bonus_cards=1, hand_size=0), None, True, True),
    ],
)
def test_what_an_onlooker_can_tell(turn, placing, over, probably_over):
    assert (turn.placing, turn.is_over, turn.is_probably_over) == (placing, over, probably_over)


@pytest.mark.parametrize("rules", [HOUSE, MATTEL])
def test_an_onlooker_expects_exactly_the_placements_that_the_strict_game_makes(rules):
    rng, placements = Random(1), 0
    for _ in range(5):
        round_, bonus_cards = Round.deal(rules, 3, 0, rng), 0
        for _ in range(150):
            if round_.winner is not None:
                break
            turn = round_.turn
            bonus_cards *= turn.matched
            seen = SoFar(
                rules=rules, hand_size=len(turn.hand), drawn=turn.drawn, matched=turn.matched, bonus_cards=bonus_cards
            )
            actions = turn.legal_actions()
            action = rng.choice([action for action in actions if not isinstance(action, Draw)] or actions)
            if isinstance(action, Place):
                placements += 1
                assert len(action.cards) == seen.placements_due
            if isinstance(action, Match):
                bonus_cards += bonus_for(turn.row[action.pile], action.cards, rules) is not Bonus.NONE
            round_.play(action)
    assert placements > 3
