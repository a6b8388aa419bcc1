"""`dos-companion benchmark scoring`"""

from typing import Annotated

import typer

from companion.cli.common import JsonOption, LanguageOption, answer
from companion.words import Message

# The counting was tuned on lower seeds only.
_FIRST_SEED = 2000


def benchmark_scoring(
    layouts: Annotated[int, typer.Option(min=1)] = 500,
    seed: Annotated[int, typer.Option(help="The first layout's seed.")] = _FIRST_SEED,
    as_json: JsonOption = False,
    language: LanguageOption = "en",
) -> None:
    """Count generated end-of-round layouts of 3 to 12 cards, with the row and the discards in view."""
    from companion.benchmarks.scoring import count_layout, summarise
    from companion.training.progress import with_bar
    from companion.vision import Recogniser

    recogniser = Recogniser()
    results = (count_layout(one, recogniser) for one in range(seed, seed + layouts))
    figures = summarise(with_bar(results, Message("measure-counting"), layouts))
    answer(as_json, figures, "\n".join(f"{name:44}{value:8}" for name, value in figures.items()))
