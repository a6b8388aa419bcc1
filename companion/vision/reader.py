"""Read crops with the classifier, and count the votes of a card's indices and centre."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from operator import mul

import numpy as np
from numpy.typing import NDArray

from companion.errors import InputError
from companion.game.cards import FACES, Card
from companion.vision.crops import INKS, PARTS, RANKS, Picture
from companion.vision.networks import Network
from companion.words import Message

Chances = NDArray[np.float64]
Adjustment = NDArray[np.float32]

_FACE_CELLS = tuple(np.array([(RANKS.index(card.rank), INKS.index(card.colour or "black")) for card in FACES]).T)
# However certain the network is, a crop may show a neighbour's ink or a trick of the light.
_LEAST_CHANCE = 0.001
_LOGITS = len(RANKS) + len(INKS) + len(PARTS)
_BATCH = 128


@dataclass(frozen=True, eq=False)
class Vote:
    """What one crop looks like: chances in the order of `RANKS`, `INKS` and `PARTS`."""

    rank: Chances
    ink: Chances
    part: Chances

    def shows(self, part: str) -> float:
        return float(self.part[PARTS.index(part)])

    def agreement(self, other: "Vote") -> float:
        """The chance that both crops show one face."""
        return float((self.rank @ other.rank) * (self.ink @ other.ink))


class Reader:
    """The classifier. An `adjustment`, learnt from the user's own deck, is added to its last layer."""

    def __init__(self, network: Network, adjustment: Adjustment | None = None) -> None:
        self.network, self.adjustment = network, adjustment

    @property
    def fingerprint(self) -> str:
        """An adjustment fits only the network that it was learnt for."""
        return hashlib.sha256(self.network.path.read_bytes()).hexdigest()

    def look(self, crops: Picture) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        """Unadjusted logits, and the features that the last layer makes them from, with a 1 for its bias."""
        batches = np.array_split(crops, len(crops) // _BATCH + 1)
        output = np.concatenate([self.network.run(batch) for batch in batches])
        if output.ndim != 2 or output.shape[1] < _LOGITS:
            raise InputError(Message("model-no-reader", path=str(self.network.path)))
        return output[:, :_LOGITS], np.c_[output[:, _LOGITS:], np.ones(len(output), np.float32)]

    def read(self, crops: Sequence[Picture]) -> list[Vote]:
        if not crops:
            return []
        logits, features = self.look(np.stack(crops))
        if (adjustment := self.adjustment) is not None:
            logits = logits + features @ adjustment
        heads = np.split(logits.astype(np.float64), np.cumsum([len(RANKS), len(INKS)]), axis=1)
        odds = [np.exp(head - head.max(axis=1, keepdims=True)) for head in heads]
        return [Vote(*row) for row in zip(*(head / head.sum(axis=1, keepdims=True) for head in odds), strict=True)]


def count_votes(votes: Sequence[tuple[Vote, float]]) -> tuple[Card | None, float, Card | None]:
    """The likeliest face (None is one outside the deck), its chance, and the only DOS face that it could be.

    Each vote comes with its trust.
    """
    rank = _pool([(vote.rank, trust) for vote, trust in votes])
    # One lamp lights the whole card, so its crops err together on colour and count as little more than one.
    ink = _pool([(vote.ink, trust) for vote, trust in votes]) ** (1 / np.sqrt(len(votes)))
    chances = np.outer(rank, ink / ink.sum())[_FACE_CELLS]
    best, foreign = int(chances.argmax()), 1 - float(chances.sum())
    only = FACES[best] if chances[best] > 0.7 * chances.sum() else None
    return (FACES[best], float(chances[best]), only) if chances[best] >= foreign else (None, foreign, only)


def _pool(opinions: Sequence[tuple[Chances, float]]) -> Chances:
    product = reduce(
        mul, (trust * chances + ((1 - trust) / len(chances) + _LEAST_CHANCE) for chances, trust in opinions)
    )
    return np.asarray(product / product.sum())
