"""Who plays, and by which rules: for a new game, or in the middle of one."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from itertools import count

import htpy as h

from companion.dashboard.kit.tab import Fields
from companion.dashboard.kit.widgets import button, buttons, choice, note, panel, submit
from companion.dashboard.pages import camera, deck
from companion.dashboard.parts.rule_choice import options, rules_from
from companion.dashboard.parts.sheet_changes import change_sheet
from companion.dashboard.parts.standings import to_table
from companion.dashboard.view import View, needs_a_game
from companion.game.rules import FEWEST_PLAYERS, HOUSE, MOST_PLAYERS, PRESETS, Rules
from companion.game.seating import Chair
from companion.learning.rulebook import ADVICE
from companion.referee.commands import SeatPlayers
from companion.words import Message, say

_keys = count()


@dataclass(eq=False)
class _Form:
    """Names stay in the browser until the form is sent; a chair's key ties it to its fields."""

    begun_from: object = ()
    chairs: dict[int, Chair] = field(default_factory=dict)
    rules: Rules = HOUSE

    def fill(self) -> None:
        """Every seat is there from the start, and the style sheet shows one blank seat after the last name."""
        self.chairs |= {next(_keys): Chair("") for _ in range(MOST_PLAYERS - len(self.chairs))}

    def remove(self, key: int) -> None:
        self.chairs.pop(key, None)
        self.fill()

    def move_up(self, key: int) -> None:
        keys = list(self.chairs)
        place = keys.index(key)
        keys[place - 1], keys[place] = keys[place], keys[place - 1]
        self.chairs = {key: self.chairs[key] for key in keys}

    def target_under(self, preset: Rules) -> int:
        """A target that the table chose stays; one that came with the rule set follows it."""
        usual = PRESETS[self.rules.name].target
        return preset.target if self.rules.target == usual else self.rules.target

    def switch_rules(self, preset: Rules) -> None:
        if preset is self.rules.other:
            self.rules = replace(preset, target=self.target_under(preset), deck_size=self.rules.deck_size)


def show_new(view: View) -> h.Node:
    now, form = view.running.real_night.now, _as_last_time(view)
    unfinished = now.sheet and not now.sheet.over and now.record.rounds
    voice = h.label(".tick")[h.input(type="checkbox", data_sound="speech"), Message("voice-offer")]
    return [
        h.h1[Message("new-game")],
        h.form(view.form(_start, view, form), novalidate=True)[
            h.div(".columns")[
                h.div[_who(view, form, mid_game=False), _how(view, form)],
                h.div[
                    panel(Message("players-camera"), camera.step(view)),
                    view.running.deck_offer.before_first_game and deck.offer(view, Message("players-check-deck")),
                    bool(unfinished) and h.p(".quiet")[Message("players-game-waits")],
                    h.p(".quiet")[Message("players-first-edition")],
                ],
            ],
            h.div(".starting")[voice, submit(Message("players-start"), "main")],
        ],
    ]


def show_change(view: View) -> h.Node:
    if not (sheet := view.night.now.sheet):
        return needs_a_game(view)
    form = _begin(view, [Chair(taken.name, taken.player, taken.playing) for taken in sheet.seats], sheet.rules)
    staying = {chair.player for chair in form.chairs.values()}
    leaving = [taken.name for taken in sheet.seats if taken.player not in staying]
    warning = bool(leaving) and note(Message("players-leaving", names=leaving), "ask")
    ends = buttons(submit(Message("players-save"), "main"), button(Message("cancel"), view.tap(_leave, view)))
    return [
        h.h1[Message("players-title")],
        h.form(view.form(_change, view, form), novalidate=True)[
            h.div(".columns")[_who(view, form, mid_game=True), h.div[_how(view, form), warning, ends]]
        ],
        note(Message("players-scores-kept")),
    ]


def film_form(view: View, start: Callable[[View, list[Chair], Rules], None]) -> h.Node:
    form = _as_last_time(view)
    who = _who(view, form, mid_game=False, dealer=Message("film-first-plays"))
    return h.form(view.form(_hand_over, view, form, start), novalidate=True)[
        h.div(".columns")[who, _how(view, form)], h.div(".starting")[submit(Message("film-start"), "main")]
    ]


def _hand_over(view: View, form: _Form, start: Callable[[View, list[Chair], Rules], None], fields: Fields) -> None:
    """The names are kept, for after a Cancel."""
    start(view, _chairs(form, fields), rules := rules_from(form.rules, fields))
    form.chairs = {key: Chair(fields.get(f"name-{key}", "")) for key in form.chairs}
    form.rules = rules


def _as_last_time(view: View) -> _Form:
    night = view.running.real_night
    now = night.now
    last = now.sheet or next((game.sheet for game in night.games.all()), None)
    return _begin(view, [Chair(taken.name) for taken in last.seats] if last else [], last.rules if last else now.rules)


def _begin(view: View, chairs: list[Chair], rules: Rules) -> _Form:
    form = view.page_draft(_Form)
    if form.begun_from != (origin := (chairs, rules)):
        form.begun_from, form.chairs, form.rules = origin, {next(_keys): chair for chair in chairs}, rules
        form.fill()
    return form


def _who(view: View, form: _Form, mid_game: bool, dealer: Message | None = None) -> h.Node:
    dealer = dealer or Message("players-due-dealer" if mid_game else "players-random-dealer")
    return panel(
        Message("players-who"),
        h.p(".quiet")[Message("players-order")],
        h.div[
            h.div[[_chair(view, form, key, number, mid_game) for number, key in enumerate(form.chairs, 1)]],
            h.label(".tick")[h.input(type="radio", name="dealer", value="", checked=True), dealer],
        ],
    )


def _how(view: View, form: _Form) -> h.Node:
    sets = [
        choice(
            [
                h.b[Message("players-rule-set", title=preset.title, target=form.target_under(preset))],
                h.span[preset.summary],
            ],
            view.tap(form.switch_rules, preset),
            preset is not form.rules.other,
        )
        for preset in PRESETS.values()
    ]
    return panel(Message("players-how"), h.div(".rule-sets")[sets], h.p(".quiet")[ADVICE], options(form.rules))


def _chair(view: View, form: _Form, key: int, number: int, mid_game: bool) -> h.Node:
    chair = form.chairs[key]
    deals = say(Message("players-seat-deals", seat=number))
    sits_out = say(Message("players-seat-sits-out", seat=number))
    up = view.tap(form.move_up, key) | {"aria-label": say(Message("players-move-up", seat=number))}
    remove = view.tap(form.remove, key) | {"aria-label": say(Message("players-remove", seat=number))}
    return h.div(".chair", id=f"chair-{key}")[
        h.input(
            type="text",
            name=f"name-{key}",
            value=chair.name,
            placeholder=say(
                Message("players-add") if number > FEWEST_PLAYERS else Message("players-placeholder", seat=number)
            ),
            aria_label=say(Message("players-name-in", seat=number)),
            autocomplete="off",
        ),
        h.label(".tick")[
            h.input(type="radio", name="dealer", value=str(key), aria_label=deals), Message("players-deals")
        ],
        mid_game
        and h.label(".tick")[
            h.input(type="checkbox", name=f"out-{key}", checked=not chair.playing, aria_label=sits_out),
            Message("players-sits-out"),
        ],
        button("↑", up, "small", disabled=number == 1),
        button("✕", remove, "small"),
    ]


def _chairs(form: _Form, fields: Fields) -> list[Chair]:
    """A seat that nobody had, and in which no name was typed, is no seat."""
    chairs = [
        Chair(fields.get(f"name-{key}", ""), chair.player, f"out-{key}" not in fields, fields.get("dealer") == str(key))
        for key, chair in form.chairs.items()
    ]
    taken = [chair for chair in chairs if chair.name.strip() or chair.player is not None]
    return taken + [Chair("")] * (FEWEST_PLAYERS - len(taken))


def _start(view: View, form: _Form, fields: Fields) -> None:
    if view.page_draft(_Form) is not form:  # the second half of a double click
        return
    # A game that is started from the demo is a real one, and must be saved.
    view.running.real_night.new_game(_chairs(form, fields), rules_from(form.rules, fields))
    view.running.leave_demo()
    view.discard(_Form)
    to_table(view)


def _change(view: View, form: _Form, fields: Fields) -> None:
    if view.page_draft(_Form) is form and (game_id := view.night.now.game_id):
        change_sheet(view, game_id, SeatPlayers(tuple(_chairs(form, fields)), rules_from(form.rules, fields)), _leave)


def _leave(view: View) -> None:
    view.discard(_Form)
    view.go("table")
