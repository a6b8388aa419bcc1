import json

import pytest

from companion.cli.main import run
from tests.release.surface import flags


def test_every_command_takes_a_language():
    assert [name for name, known in flags().items() if "--language" not in known] == [
        "dos-companion games",  # only groups of commands
        "dos-companion benchmark",
    ]


@pytest.mark.parametrize(
    ("arguments", "printed"),
    [
        (["judge", "--on", "7 rojo", "siete verde"], "Vale. El 7 verde empareja con el 7 rojo.\n"),
        (["score", "7 rojo", "azul #"], "47 puntos: 7 rojo (7), # azul (40)\n"),
        (["score", "R1"], "1 punto: 1 rojo (1)\n"),
        (["read", "missing.jpg"], "missing.jpg no existe.\n"),
    ],
)
def test_answers_and_errors_are_in_spanish_for_that_command_alone(arguments, printed, capsys):
    run([*arguments, "--language", "es"])
    assert "".join(capsys.readouterr()) == printed
    run(["score", "R1"])
    assert capsys.readouterr().out == "1 point: red 1 (1)\n"


def test_json_keeps_its_keys_and_fixed_values(capsys):
    for language in ("en", "ES"):
        run(["judge", "--on", "R7", "R7", "--rules", "mattel", "--json", "--language", language])
    english, spanish = map(json.loads, capsys.readouterr().out.splitlines())
    assert [name for name in english if english[name] != spanish[name]] == ["reason"]


def test_an_unknown_language_is_refused(capsys):
    assert run(["score", "R1", "--language", "xx"]) == 2
    assert capsys.readouterr().err == 'There is no language "xx". Choose en or es.\n'
