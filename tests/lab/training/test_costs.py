from msgspec.structs import replace

from companion.cli.main import run
from companion.game import HOUSE, Bonus, parse_card
from companion.lab.benchmarks.filmed import Script
from companion.lab.render.truth import TruePlay, Truth
from companion.lab.training.costs import fit_costs
from companion.table.costs import COSTS
from tests.looks import ANN, Table


def test_a_cost_that_hides_plays_is_lowered_and_one_that_does_no_harm_is_kept():
    table = Table()
    table.match(ANN, 0, "G7", down=1.7)
    table.wait(2)
    play = TruePlay(0, parse_card("R7"), (parse_card("G7"),), True, Bonus.NONE, 12, 13, 13, table.time)
    games = [(Script(HOUSE, 3, Truth([play]), 0), table.looks)] * 2
    trials = list(fit_costs(games, ["twin", "beside"], replace(COSTS, beside=11)))
    assert [(trial.name, trial.value, trial.harm) for trial in trials if trial.kept] == [("beside", 7.9, 0)]


def test_a_cost_that_does_not_exist_is_named(capsys):
    assert (run(["train-tracker", "luck"]), "no cost called luck" in capsys.readouterr().err) == (2, True)
