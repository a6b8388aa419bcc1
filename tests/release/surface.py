"""What a version offers in public. It runs unchanged on the released code and on today's."""

import dataclasses
import importlib
import inspect
import io
import json
from contextlib import redirect_stdout
from pathlib import Path

import typer

from companion.cli.main import app, run

FILES = Path(__file__).with_name("files")


def python_names():
    """Each public name and member, with its parameters if it can be called."""
    found = {}
    for module in map(importlib.import_module, ("companion.game", "companion.vision")):
        for name in module.__all__:
            thing = found[f"{module.__name__}.{name}"] = getattr(module, name)
            if inspect.isclass(thing):
                fields = [field.name for field in dataclasses.fields(thing)] if dataclasses.is_dataclass(thing) else []
                members = {*vars(thing), *fields, *getattr(thing, "__members__", ())}
                public = sorted(member for member in members if not member.startswith("_"))
                found |= {f"{module.__name__}.{name}.{member}": getattr(thing, member, None) for member in public}
    return {name: _parameters(thing) for name, thing in found.items()}


def _parameters(thing):
    if not inspect.isfunction(thing) and not inspect.isfunction(getattr(thing, "__dict__", {}).get("__init__")):
        return []
    if inspect.isclass(thing) and issubclass(thing, BaseException):
        return []
    parameters = inspect.signature(thing).parameters.values()
    return [[one.name, one.kind.name, "optional" if one.default is not one.empty else "required"] for one in parameters]


def flags(command=None, name="dos-companion"):
    command = command or typer.main.get_command(app)
    found = {name: [flag for parameter in command.params for flag in parameter.opts if flag.startswith("-")]}
    for inner, sub_command in getattr(command, "commands", {}).items():
        found |= flags(sub_command, f"{name} {inner}")
    return found


def answers(command):
    """The JSON lines that a command prints. `@` stands for the folder of the fixtures."""
    with redirect_stdout(io.StringIO()) as printed:
        run([str(FILES / word[1:]) if word.startswith("@") else word for word in command.split()] + ["--json"])
    return [json.loads(line) for line in printed.getvalue().splitlines()]


def json_fields(value, path=""):
    """Every field's path and type, such as `cards[].sure: bool`. Events of `watch` are told apart by their kind."""
    if isinstance(value, dict):
        path += f"<{value['event']}>" if "event" in value else ""
        return {field for name, inner in value.items() for field in json_fields(inner, f"{path}.{name}")}
    if isinstance(value, list):
        return {f"{path}: list"} | {field for item in value for field in json_fields(item, f"{path}[]")}
    kind = "number" if type(value) in (int, float) else type(value).__name__
    return set() if value is None else {f"{path}: {kind}"}
