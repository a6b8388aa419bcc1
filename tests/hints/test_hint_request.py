import pytest

from companion.game import HOUSE, MATTEL, Bonus, parse_card, parse_cards
from companion.game.turn import Match, Place
from companion.hints.hands import Holder
from companion.hints.hint_request import Asking
from companion.live.night import GameNight
from companion.referee import events
from companion.referee.calls import Status
from companion.storage.games import SavedGames
from tests.saved_games import book, seated

ANN = Holder("Ann", on_own_phone=True)


def night_after(recogniser, rules, *happened):
    games = SavedGames(None)
    start = [events.TableSet(rules=rules, players=("Ann", "Bo")), events.RoundStarted(dealer=1)]
    games.append(games.start(seated("Ann", "Bo", rules=rules, dealer=1)).id, [*start, *happened])
    return GameNight(recogniser, games)


@pytest.mark.parametrize(("bonus", "step"), [(Bonus.SINGLE, Place), (Bonus.NONE, Match)])
def test_a_bonus_card_that_is_owed_is_advised_on_before_any_match(recogniser, bonus, step):
    seven = parse_card("R7")
    night = night_after(
        recogniser,
        MATTEL,
        events.RowRead(piles=(1,), cards=(seven,)),
        events.Played(pile=1, cards=(seven,), status=Status.LEGAL, reason="", player=0, bonus=bonus),
        events.Cleared(pile=1),
    )
    asking = Asking(ANN)
    for card in parse_cards("B4 G9"):
        asking.change_row(night, None, card)
    night.hands.set(ANN, parse_cards("B4 G9 Y1 Y10 R8"))
    assert isinstance(asking.advice(night).best.steps[0], step)


def test_a_hand_belongs_to_one_screen_and_one_round(recogniser):
    night, asking = night_after(recogniser, HOUSE), Asking(ANN)
    night.hands.set(ANN, parse_cards("B4 G9"))
    asking.change_row(night, None, parse_card("R4"))
    assert Asking(Holder("Ann", on_own_phone=False)).hand(night).cards == ()
    book(night, 0, 5)
    assert (asking.hand(night).cards, asking.row(night)) == ((), [])
