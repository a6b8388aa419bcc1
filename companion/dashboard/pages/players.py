"""Who plays, and by which rules: for a new game, or in the middle of one."""

from dataclasses import dataclass, field
from itertools import count

import htpy as h

from companion.dashboard.pages import deck
from companion.dashboard.parts.options import options, rules_from
from companion.dashboard.parts.standings import RULE_NAMES, to_table
from companion.dashboard.parts.widgets import button, buttons, choice, needs_a_game, note, panel, submit
from companion.dashboard.view import Fields, View
from companion.game.rules import FEWEST_PLAYERS, HOUSE, MOST_PLAYERS, PRESETS, Rules
from companion.live.seating import Chair

_ABOUT = {
    "house": "A pair must share a colour. Keep matching for as long as you can.",
    "mattel": "Any colours match. Matching the colour too earns a bonus.",
}
_keys = count()


@dataclass(eq=False)
class _Form:
    """Names stay in the browser until the form is sent; a chair's key ties it to its fields."""

    begun_from: object = ()
    chairs: dict[int, Chair] = field(default_factory=dict)
    rules: Rules = HOUSE

    def add(self) -> None:
        self.chairs[next(_keys)] = Chair("")

    def remove(self, key: int) -> None:
        del self.chairs[key]

    def move_up(self, key: int) -> None:
        keys = list(self.chairs)
        place = keys.index(key)
        keys[place - 1], keys[place] = keys[place], keys[place - 1]
        self.chairs = {key: self.chairs[key] for key in keys}

    def choose(self, name: str) -> None:
        self.rules = PRESETS[name]


def show_new(view: View) -> h.Node:
    night = view.running.real_night
    latest = night.games.all()[:1]
    last = night.sheet or (latest[0].sheet if latest else None)
    chairs = [Chair(seat.name) for seat in last.seats] if last else [Chair(""), Chair("")]
    form = _begin(view, chairs, last.rules if last else night.rules)
    return [
        h.h1["New game"],
        view.running.deck_offer.before_first_game
        and deck.offer(view, "Have a minute first? See how well your cards are read."),
        h.form(view.form(_start, view, form), novalidate=True)[
            _panels(view, form, mid_game=False), buttons(submit("Start the game", "main"))
        ],
        note("This is for the first edition of DOS, with # cards. DOS Second Edition is another game."),
    ]


def show_change(view: View) -> h.Node:
    if not (sheet := view.night.sheet):
        return needs_a_game(view)
    form = _begin(view, [Chair(seat.name, seat.player, seat.playing) for seat in sheet.seats], sheet.rules)
    return [
        h.h1["Players and rules"],
        h.form(view.form(_change, view, form), novalidate=True)[
            _panels(view, form, mid_game=True),
            buttons(submit("Save the changes", "main"), button("Cancel", view.tap(_cancel, view))),
        ],
        note("The scores are kept. Whoever leaves and comes back under the same name gets their points back."),
    ]


def _begin(view: View, chairs: list[Chair], rules: Rules) -> _Form:
    form = view.draft(_Form)
    if form.begun_from != (origin := (view.page, chairs, rules)):
        form.begun_from, form.chairs, form.rules = origin, {next(_keys): chair for chair in chairs}, rules
    return form


def _panels(view: View, form: _Form, mid_game: bool) -> h.Node:
    unchosen = (
        f"{view.night.sheet.names[view.night.sheet.dealer]} deals, as is due" if mid_game and view.night.sheet else None
    )
    sets = [
        choice(
            [h.b[f"{RULE_NAMES[name]}, to {preset.target}"], h.span[_ABOUT[name]]],
            view.tap(form.choose, name),
            form.rules.name == name,
        )
        for name, preset in PRESETS.items()
    ]
    return h.div(".columns")[
        panel(
            "Who is playing?",
            h.p(".quiet")["In the order that you sit, clockwise."],
            h.div[[_chair(view, form, key, number, mid_game) for number, key in enumerate(form.chairs, 1)]],
            buttons(
                button("Add a player", view.tap(form.add), "small", disabled=len(form.chairs) >= MOST_PLAYERS),
                h.label(".tick")[
                    h.input(type="radio", name="dealer", value="", checked=True),
                    unchosen or "Pick the dealer at random",
                ],
            ),
        ),
        panel("How do you play?", h.div(".rule-sets")[sets], options(form.rules)),
    ]


def _chair(view: View, form: _Form, key: int, number: int, mid_game: bool) -> h.Node:
    chair, seat = form.chairs[key], f"seat {number}"
    return h.div(".chair", id=f"chair-{key}")[
        h.input(
            type="text",
            name=f"name-{key}",
            value=chair.name,
            placeholder=f"Player {number}",
            aria_label=f"Name in {seat}",
            autocomplete="off",
        ),
        h.label(".tick")[h.input(type="radio", name="dealer", value=str(key), aria_label=f"{seat} deals"), "deals"],
        mid_game
        and h.label(".tick")[
            h.input(type="checkbox", name=f"out-{key}", checked=not chair.playing, aria_label=f"{seat} sits out"),
            "sits out",
        ],
        button("↑", view.tap(form.move_up, key) | {"aria-label": f"Move {seat} up"}, "small", disabled=number == 1),
        button(
            "✕",
            view.tap(form.remove, key) | {"aria-label": f"Remove {seat}"},
            "small",
            disabled=len(form.chairs) <= FEWEST_PLAYERS,
        ),
    ]


def _chairs(form: _Form, fields: Fields) -> list[Chair]:
    return [
        Chair(fields.get(f"name-{key}", ""), chair.player, f"out-{key}" not in fields, fields.get("dealer") == str(key))
        for key, chair in form.chairs.items()
    ]


def _start(view: View, form: _Form, fields: Fields) -> None:
    # A game that is started from the demo is a real one, and must be saved.
    view.running.real_night.new_game(_chairs(form, fields), rules_from(form.rules, fields))
    view.running.leave_demo()
    view.discard(_Form)
    to_table(view)


def _change(view: View, form: _Form, fields: Fields) -> None:
    view.night.change_table(_chairs(form, fields), rules_from(form.rules, fields))
    _cancel(view)


def _cancel(view: View) -> None:
    view.discard(_Form)
    view.go("table")
