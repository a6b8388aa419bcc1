"""Play rounds against the computer. Each device has its own, apart from the saved games."""

import secrets
import time

import htpy as h

from companion.dashboard.kit.widgets import button, buttons, choice, note
from companion.dashboard.parts.cards import drawn, spread
from companion.dashboard.parts.felt import Learner, felt, in_order, open_hand
from companion.dashboard.parts.hint_card import hint_card, move_cards, read_aloud
from companion.dashboard.parts.rule_choice import chosen_rules, rule_choice
from companion.dashboard.view import View
from companion.errors import InputError
from companion.game.rules import Rules
from companion.game.turn import Draw, Match, Pass
from companion.learning.look_back import Slip
from companion.learning.narration import name_of, what_followed, what_now, what_was_done
from companion.learning.playthrough import YOU, Move, Playthrough, Step
from companion.learning.practice import MOST_COMPUTERS, Level, Practice
from companion.learning.saved_practice import load_practice, save_practice
from companion.storage.home import home_folder
from companion.words import Message, Words, say

# How long each of the computer's steps is shown: long enough to read its line.
_MATCH_S, _STEP_S, _OWN_S = 3.0, 2.0, 1.2


class _Player(Learner):
    """`replay` is the steps that are being shown one by one, since the time `since`."""

    def __init__(self, practice: Practice) -> None:
        self.sit_at(practice, practice.news)

    @property
    def play(self) -> Playthrough:
        return self.practice.play

    def sit_at(self, practice: Practice, replay: list[Step] | None = None) -> None:
        self.practice, self.replay, self.since = practice, replay or [], time.monotonic()
        self.refusal: Words | None = None
        self.picked, self.wants_hint = frozenset(), False

    def attempt(self, move: Move) -> None:
        try:
            later = self.practice.after(move)
        except InputError as error:
            self.refusal = error.message
            return
        steps = later.shown_since(len(self.play.steps))
        self.sit_at(later, steps if any(step.seat != YOU for step in steps) or later.play.winner == YOU else [])

    def watching(self) -> int | None:
        """The place in `replay` that is on show."""
        left = time.monotonic() - self.since
        for place, step in enumerate(self.replay):
            left -= _OWN_S if step.seat == YOU else _MATCH_S if isinstance(step.action, Match) else _STEP_S
            if left < 0:
                return place
        return None

    def skip(self) -> None:
        self.replay = []

    def toggle_hint(self) -> None:
        self.wants_hint, self.picked, self.refusal = not self.wants_hint, frozenset(), None

    def undo(self) -> None:
        self.sit_at(self.practice.before or self.practice)

    def retry(self, slip: Slip) -> None:
        self.sit_at(self.practice.back_at(slip))

    def deal_again(self) -> None:
        practice = self.practice.next_round()
        self.sit_at(practice, practice.news)


class _Corner:
    """What a device keeps."""

    computers, level = 1, Level.EASY
    player: _Player | None = None
    is_choosing = True
    _is_loaded = False
    _saved: Practice | None = None

    def keep(self, view: View) -> None:
        """Take up the saved round at the first look, and save it whenever it has changed."""
        browser = view.visitor.device.partition("/")[0]  # a phone's link changes from one evening to the next
        if not self._is_loaded:
            self._is_loaded, self._saved = True, load_practice(home_folder(), browser)
            if saved := self._saved:
                self.computers, self.level, self.player = len(saved.wins) - 1, saved.level, _Player(saved)
                self.player.skip()
                self.is_choosing = view.about not in ("", saved.seed)
        if self.player and self.player.practice is not self._saved:
            self._saved = self.player.practice
            try:
                save_practice(home_folder(), browser, self._saved)
            except OSError:
                view.say(Message("practice-not-saved"), is_error=True)

    def choose(self, computers: int, level: Level) -> None:
        self.computers, self.level, self.is_choosing = computers, level, True

    def deal(self, rules: Rules, seed: str) -> None:
        """Devices that give the same `seed` get the same cards."""
        self.player = _Player(Practice.start(rules, self.computers, self.level, seed or secrets.token_hex()))
        self.resume()

    def resume(self) -> None:
        self.is_choosing = False


def show(view: View) -> h.Node:
    corner = view.kept(_Corner)
    corner.keep(view)
    if (player := corner.player) is None or corner.is_choosing:
        return _choosing(view, corner)
    change = button(Message("practice-change"), view.tap(corner.choose, corner.computers, corner.level), "small")
    watching = player.watching()
    if watching is None and player.play.winner is not None:
        return _round_over(view, player, change)
    return _table(view, player, watching, change)


def _choosing(view: View, corner: _Corner) -> h.Node:
    counts = [
        choice(count, view.tap(corner.choose, count, corner.level), count == corner.computers)
        for count in range(1, MOST_COMPUTERS + 1)
    ]
    levels = [
        choice(
            Message("practice-level", level=level),
            view.tap(corner.choose, corner.computers, level),
            level is corner.level,
        )
        for level in Level
    ]
    return h.div(".learn-cover", data_screen="practice-choosing")[
        h.h1[Message("practice-title")],
        h.p(".learn-lead")[Message("practice-welcome")],
        h.section(".panel.practice-choices")[
            _choices(Message("practice-how-many"), counts), _choices(Message("practice-how-good"), levels)
        ],
        buttons(
            button(Message("practice-deal"), view.tap(corner.deal, chosen_rules(view), view.about), "main"),
            corner.player is not None and button(Message("practice-resume"), view.tap(corner.resume)),
        ),
        h.section(".panel")[rule_choice(view)],
    ]


def _choices(question: Message, choices: list[h.Element]) -> h.Node:
    return h.div(role="group", aria_label=say(question))[h.h2[question], buttons(choices)]


def _table(view: View, player: _Player, watching: int | None, change: h.Node) -> h.Node:
    practice, play = player.practice, player.play
    if watching is None:
        hinted = player.wants_hint and not play.owes_call
        says = _hint(practice) if hinted else _says(what_now(play))
        table = felt(view, play.scene, player, practice.hinted_move if hinted else None)
        main = choice(Message("practice-hint"), view.tap(player.toggle_hint), player.wants_hint)
        news = practice.news
    else:
        step = player.replay[watching]
        says, table = _says(_told(step), "watching"), felt(view, step.scene, None)
        main = button(Message("practice-skip"), view.tap(player.skip) | {"data-skip": ""})
        news = practice.news[: len(practice.news) - len(player.replay) + watching]
    return h.div(".learn-stage.practice-table", data_screen="practice-table")[
        h.div(".learn-head")[h.h1[Message("practice-title")], h.p(".quiet")[practice.rules.title]],
        says,
        table,
        h.div(".learn-rest")[
            h.div(".learn-remark", aria_live="polite")[player.refusal and note(player.refusal, "bad")],
            h.div(".learn-buttons")[main, _undo(view, player), change],
            not play.steps and not any(practice.wins) and note(Message("practice-how")),
            bool(news)
            and h.ol(".practice-news", aria_label=say(Message("practice-moves")))[[_news_line(seen) for seen in news]],
        ],
    ]


def _says(line: Message, look: str = "") -> h.Node:
    return h.div(class_=["learn-says", look])[h.p(aria_live="polite")[line], read_aloud(line)]


def _hint(practice: Practice) -> h.Node:
    advice = practice.advice
    return h.section(".panel.practice-hint", id="practice-hint", aria_live="polite")[
        hint_card(practice.play.turn, advice.best, others=advice.alternatives)
    ]


def _told(step: Step) -> Message:
    return Message("sentences", parts=(what_was_done(step), *what_followed(step)))


def _news_line(step: Step) -> h.Node:
    pictured = not isinstance(step.action, Draw | Pass)
    return h.li(class_={"own": step.seat == YOU})[
        pictured and h.span(aria_hidden="true")[move_cards(step.turn, [step.action])], h.p[_told(step)]
    ]


def _undo(view: View, player: _Player) -> h.Node:
    return button(Message("undo"), view.tap(player.undo), "small", disabled=player.practice.before is None)


def _round_over(view: View, player: _Player, change: h.Node) -> h.Node:
    practice, play = player.practice, player.play
    winner, slips = play.winner or YOU, practice.slips
    won = Message("practice-won", name=name_of(winner), you=winner == YOU, points=play.points)
    wins = [h.span[name_of(seat), " ", h.b[count]] for seat, count in enumerate(practice.wins)]
    found = Message("look-back-some", count=len(slips)) if slips else Message("look-back-none")
    return h.div(".practice-over", data_screen="practice-over")[
        h.section(class_=["practice-result", {"won": winner == YOU}])[
            h.h1(role="status")[won],
            h.div(".open-hands")[[open_hand(seat, hand) for seat, hand in enumerate(play.scene.hands) if hand]],
            h.p(".practice-wins")[h.span[Message("practice-rounds-won")], wins],
            h.div(".learn-buttons")[
                button(Message("practice-next-round"), view.tap(player.deal_again), "main"), _undo(view, player), change
            ],
        ],
        h.section(".slips")[
            h.h2[Message("look-back-title")], h.p[found], [_slip(view, player, slip) for slip in slips]
        ],
    ]


def _slip(view: View, player: _Player, slip: Slip) -> h.Node:
    def labelled(label: Message, shown: h.Node) -> h.Node:
        return h.div(".slip-part")[h.span[label], shown]

    turn = slip.turn
    return h.section(".panel.slip")[
        h.div(".slip-head")[
            h.h3[Message("look-back-turn", number=slip.number)],
            button(Message("look-back-retry"), view.tap(player.retry, slip), "small"),
        ],
        h.div(".slip-position")[
            labelled(Message("felt-row"), spread(map(drawn, turn.row))),
            labelled(Message("felt-your-hand"), spread(map(drawn, in_order(turn.hand)))),
        ],
        h.div(".slip-moves")[
            labelled(Message("look-back-you"), move_cards(turn, slip.played)),
            labelled(Message("look-back-coach"), move_cards(turn, slip.better)),
        ],
        h.p(".slip-why")[slip.why],
    ]
