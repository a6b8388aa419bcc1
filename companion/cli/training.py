"""`dos-companion dataset`, `label`, `train`, `evaluate`, `train-coach` and `train-tracker`"""

import platform
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from companion.cli.common import BAD_INPUT, JsonOption, LanguageOption, ModelOption, answer, complain, open_recogniser
from companion.errors import InputError
from companion.game.rules import PRESETS
from companion.words import Message, say

OpenHandsOption = Annotated[bool, typer.Option("--open-hands", help="Show the coach the next player's cards.")]
RecipeOption = Annotated[str, typer.Option(help="standard (the shipped models), fine-tune, tiny, or a .toml file.")]


def need_train_extra() -> None:
    if (platform.system(), platform.machine()) == ("Darwin", "x86_64"):
        raise InputError(Message("train-intel-mac"))
    if not all(map(find_spec, ("onnx", "torch", "ultralytics"))):
        raise InputError(Message("train-no-extra"))


def dataset(
    recipe: RecipeOption = "standard",
    out: Annotated[Path | None, typer.Option(help="Where to write it.", show_default="datasets/RECIPE")] = None,
    language: LanguageOption = "en",
) -> None:
    """Draw a training set in the Ultralytics format. Run it again to carry on after a stop."""
    from companion.lab.training.dataset import build_dataset
    from companion.lab.training.recipe import load_recipe

    chosen = load_recipe(recipe)
    print(say(Message("data-ready", folder=str(build_dataset(chosen, out or Path("datasets", chosen.name))))))


def label(
    photos: Annotated[Path, typer.Argument(help="A folder of photos, or a YOLO data set of boxes to convert.")],
    out: Annotated[Path, typer.Option(help="A new folder for the data set.")],
    model: ModelOption = None,
    as_json: JsonOption = False,
    language: LanguageOption = "en",
) -> None:
    """Make an Ultralytics data set of your photos, labelled by the models, and list the doubtful ones."""
    from companion.progress import with_bar
    from companion.workbench.labelling import Labelling

    work = Labelling(open_recogniser(model), photos, out)
    for photo in with_bar(work.photos, Message("progress-reading")):
        try:
            work.label(photo)
        except InputError as error:
            complain(error)
    if work.labelled:
        doubtful = [str(path) for path in work.doubtful]
        lines = [say(Message("label-done", count=len(work.labelled), folder=str(out)))]
        lines += [say(Message("label-doubtful", count=len(doubtful))), *doubtful] if doubtful else []
        fields = {"data": str(out / "data.yaml"), "pictures": len(work.labelled), "doubtful": doubtful}
        answer(as_json, fields, "\n".join(lines))
    if len(work.labelled) < len(work.photos):
        raise typer.Exit(BAD_INPUT)


def train(
    recipe: RecipeOption = "standard",
    data: Annotated[Path | None, typer.Option(help="The data set.", show_default="datasets/RECIPE")] = None,
    out: Annotated[Path | None, typer.Option(help="Checkpoints and models.", show_default="runs/RECIPE")] = None,
    device: Annotated[str, typer.Option(help="cpu, mps, or GPU numbers such as 0 or 0,1.")] = "cpu",
    start_from: Annotated[Path | None, typer.Option(help="Fine-tune the .pt weights in this folder.")] = None,
    language: LanguageOption = "en",
) -> None:
    """Train the detector and the reader, and export them. Run it again to carry on after a stop."""
    need_train_extra()
    from companion.lab.training.recipe import load_recipe

    chosen = load_recipe(recipe)
    from companion.lab.training import train as training

    folders = data or Path("datasets", chosen.name), out or Path("runs", chosen.name)
    print(say(Message("train-ready", folder=str(training.train(chosen, *folders, device, start_from)))))


def evaluate(
    model: ModelOption = None,
    scenes: Annotated[int, typer.Option(min=1, help="How many scenes of each kind.")] = 100,
    seed: int = 0,
    art: Annotated[
        Path | None, typer.Option(help="Compose the scenes from this folder of card pictures, such as R7.png.")
    ] = None,
    data: Annotated[
        Path | None, typer.Option(help="Score this data set's val pictures instead. Its labels may be plain boxes.")
    ] = None,
    hard: Annotated[
        bool, typer.Option("--hard", help="Bent cards, the box, bad cameras and hands that show little instead.")
    ] = False,
    as_json: JsonOption = False,
    language: LanguageOption = "en",
) -> None:
    """Score models on generated scenes whose fonts and seeds they have not seen."""
    from companion.lab.training.evaluate import score_dataset, score_kinds
    from companion.vision import Recogniser

    recogniser = Recogniser(model)
    tallies = score_dataset(recogniser, data) if data else score_kinds(recogniser, scenes, seed, art, hard)
    for kind, tally in tallies:
        figures = "  ".join(f"{name} {rate:6.2f}%" for name, rate in tally.rates().items())
        fields = {"kind": kind, "scenes": tally.scenes, "cards": tally.cards, **tally.rates()}
        lines = [f"{kind:12} {tally.scenes:5} scenes {tally.cards:6} cards  {figures}"]
        for band in tally.calibration() if kind == "all" else []:
            lines.append(
                "  confidence from {from:4}: {cards:6} cards, {claimed}% claimed, {right}% right".format(**band)
            )
        answer(as_json, {**fields, "calibration": tally.calibration()}, "\n".join(lines))


def train_coach(
    out: Annotated[Path, typer.Option(help="Where to write the weights.")] = Path("runs/coach.npz"),
    rounds: Annotated[int, typer.Option(min=1, help="Rounds to play under each rule set.")] = 90_000,
    start: Annotated[Path | None, typer.Option(help="Weights to go on from.", show_default="none")] = None,
    keep: Annotated[float, typer.Option(min=0, max=1, help="The share of those weights kept in the result.")] = 0,
    win_points: Annotated[int, typer.Option(min=1, help="How many points a win is worth.")] = 160,
    open_hands: OpenHandsOption = False,
    seed: int = 0,
    language: LanguageOption = "en",
) -> None:
    """Train the coach by letting it play. It needs no extra packages."""
    from companion.coach.evaluator import load_evaluators, save_evaluators
    from companion.lab.simulated_rounds import Sees
    from companion.lab.training.coach import blend, train_evaluator

    # Found out now, and not after minutes of training.
    out.parent.mkdir(parents=True, exist_ok=True)
    if out.is_dir():
        raise InputError(Message("coach-cli-folder", path=str(out), example=str(out / "coach.npz")))
    before, sees = load_evaluators(start) if start else {}, Sees.HANDS if open_hands else Sees.SHOWN
    if keep and not before:
        raise InputError(Message("coach-cli-keep"))
    trained = {}
    for name, rules in PRESETS.items():
        evaluator = train_evaluator(rules, rounds, seed, before.get(name), sees, win_points)
        trained[name] = blend(before[name], evaluator, keep) if keep else evaluator
    save_evaluators(trained, out)
    print(say(Message("coach-cli-trained", path=str(out))))


def train_tracker(
    costs: Annotated[list[str] | None, typer.Argument(help="The costs to fit. All, unless given.")] = None,
    games: Annotated[int, typer.Option(min=2, help="Games with mixed habits.")] = 40,
    seed: Annotated[int, typer.Option(min=0, max=39_000, help="The first game's. Benchmarks use higher ones.")] = 200,
    looks: Annotated[Path | None, typer.Option(help="Keep each game's looks in this folder, to use again.")] = None,
    as_json: JsonOption = False,
    language: LanguageOption = "en",
) -> None:
    """Fit the costs by which the table is followed, and print each trial. They are set in table/costs.py."""
    from companion.lab.benchmarks.filmed import Game, filmed
    from companion.lab.render.films import habits_of
    from companion.lab.render.habits import habit_names
    from companion.lab.training.costs import fit_costs
    from companion.progress import with_bar
    from companion.table.costs import Costs

    if unknown := set(costs or ()) - set(Costs.__struct_fields__):
        raise InputError(Message("training-no-cost", name=min(unknown), costs=", ".join(Costs.__struct_fields__)))
    films = (filmed(Game(one, habit_names(habits_of(one))), kept_in=looks) for one in range(seed, seed + games))
    for trial in fit_costs([*with_bar(films, Message("measure-refereeing"), games)], costs or Costs.__struct_fields__):
        line = f"{trial.name:16}{trial.value:5}{trial.before:8} -> {trial.harm}{' *' if trial.kept else ''}"
        answer(as_json, vars(trial), line)
