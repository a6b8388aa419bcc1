"""Each file in this folder was saved by "That was wrong", and what its player said must hold in a replay."""

from pathlib import Path

import pytest

from companion.game import HOUSE
from companion.live.watching import Watching


@pytest.mark.parametrize("file", sorted(Path(__file__).parent.rglob("*.zip")), ids=lambda file: file.stem)
def test_the_mistake_is_not_made_again(file):
    watching = Watching(file, (), HOUSE, pytest.fail)
    assert watching.mistake.right or watching.mistake.wrong, "It has only words: add `right` or `wrong` to mistake.json"
    list(watching.events())
    assert [str(line) for line in watching.verdict_on_mistake()] == ["This replay gets it right."]
