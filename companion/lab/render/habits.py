"""What makes a kitchen table harder to follow than a tidy one. Each habit can be switched on alone."""

from enum import StrEnum
from random import Random

from companion.errors import InputError
from companion.words import Message


class Habit(StrEnum):
    # The light
    BANDING = "banding"  # an LED lamp's bands roll through the picture
    SHADOWS = "shadows"  # heads throw soft shadows that never keep still
    LIGHT = "light"  # a lamp is switched, daylight fades, the colour shifts
    GLARE = "glare"  # the lamp is mirrored in the row
    DIM = "dim"  # dark, noisy and smeared, at 8 frames a second
    # The camera
    HAND_HELD = "hand-held"  # it shifts, rolls and zooms all the time
    TREMBLE = "tremble"  # a laptop's lid shakes
    BUMPS = "bumps"  # it is knocked, and stays askew
    SLANT = "slant"  # it looks from 60 degrees off the vertical
    EXPOSURE = "exposure"  # automatic exposure and white balance follow the arms
    FOCUS = "focus"  # the automatic focus hunts
    BLUR = "blur"  # what moves is smeared
    COMPRESSION = "compression"  # coarse JPEG
    OUTAGE = "outage"  # the picture is lost from one match until the next lies there, and the clock hides it
    OUTAGE_JUMP = "outage-jump"  # the same, and the clock jumps
    STALLS = "stalls"  # a few seconds are lost at any moment, and the clock jumps
    # The play
    BRISK = "brisk"  # no pause: the hand draws back a little for half a second, and takes the pile away
    ONE_MOVEMENT = "one-movement"  # a pair is finished and cleared in one visit
    BESIDE = "beside"  # cards are laid just below the row card
    DEALT_ON_TOP = "dealt-on-top"  # a match is pushed square, and the fresh card turned up on it
    HOVERING = "hovering"  # hands dither over the row, with a card or without
    TOSSED = "tossed"  # cards slide in from a distance and land askew
    TWIN = "twin"  # a card lands on its twin, nearly square
    HIDDEN = "hidden"  # one card of a pair hides the other; it is spread only on request, and not always
    WRONG_SINGLE = "wrong-single"  # a card that could only begin a pair is left and cleared as a match
    SECOND_THOUGHTS = "second-thoughts"  # half a pair is taken back in time, which is neither a play nor a foul
    TWO_ARMS = "two-arms"  # two hands, or two players, at once
    NUDGES = "nudges"  # row cards are pushed about and closed up
    STOCK_KEEPER = "stock-keeper"  # whoever sits nearest the stock often handles it for the others
    MIDDLE = "middle"  # cards are dropped on the middle of the row card, and hide most of it
    TOGETHER = "together"  # the two cards of a pair are always laid at once
    LEANING = "leaning"  # somebody leaves an arm stretched across the row, and play goes on
    WITHDRAWN = "withdrawn"  # a card is held over a pile, and goes back to the hand
    # The table
    HEAP = "heap"  # piles are slid across the table to an untidy heap of discards
    FACE_DOWN = "face-down"  # discards are turned over
    STOCK_BETWEEN = "stock-between"  # the stock lies between the two main piles
    STOCK_AWAY = "stock-away"  # the stock is out of view
    DISCARDS_AWAY = "discards-away"  # the discard pile is out of view
    PEOPLE = "people"  # bodies, heads, elbows and fidgeting hands at the edges
    SLEEVES = "sleeves"  # wide and striped, often in the cards' colours
    HELD_HAND = "held-hand"  # a fan of cards, face up, comes and goes
    HAND_DOWN = "hand-down"  # a hand is laid on the table between turns, face up or down
    CLUTTER = "clutter"  # a mug, and the box with cards printed on it


Habits = frozenset[Habit]
TIDY: Habits = frozenset()

_FEWEST_MIXED, _MOST_MIXED = 3, 8


def mixed_habits(rng: Random) -> Habits:
    """A few habits, each as likely as another."""
    habits = set(rng.sample(list(Habit), rng.randint(_FEWEST_MIXED, _MOST_MIXED)))
    if habits >= {Habit.STOCK_BETWEEN, Habit.STOCK_AWAY}:
        habits.remove(rng.choice([Habit.STOCK_BETWEEN, Habit.STOCK_AWAY]))
    return frozenset(habits)


def steady_habits(rng: Random) -> Habits:
    """The manners of an ordinary family, under a steady camera and a good lamp."""
    manners = (Habit.MIDDLE, Habit.TOGETHER, Habit.WITHDRAWN, Habit.HEAP, Habit.NUDGES, Habit.HOVERING, Habit.SLEEVES)
    shares = dict.fromkeys(manners, 0.5) | {Habit.FACE_DOWN: 0.3, Habit.BLUR: 0.5, Habit.CLUTTER: 0.2}
    return frozenset(habit for habit, share in shares.items() if rng.random() < share)


def parse_habits(text: str) -> Habits:
    """Names with commas between them. `tidy` is none."""
    names = {name.strip().lower() for name in text.split(",")} - {"", "tidy"}
    if unknown := names - set(Habit):
        raise InputError(Message("benchmark-no-habit", name=min(unknown), habits=", ".join(["tidy", *Habit])))
    return frozenset(map(Habit, names))


def habit_names(habits: Habits) -> str:
    """As `parse_habits` reads them."""
    return ",".join(sorted(habits)) or "tidy"
