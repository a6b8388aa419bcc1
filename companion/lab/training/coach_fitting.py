"""Fit the coach's evaluator to rounds that it has played: TD(lambda) targets and Adam."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from companion.coach.evaluator import FEATURE_COUNT, Evaluator
from companion.coach.matchbook import Floats

HIDDEN_UNITS = 96
# How far a target trusts the round's real end over the evaluator's own next guess.
LAMBDA = 0.5
STORIES_A_FIT = 10_000
BATCH = 512
FIRST_RATE, LAST_RATE = 1.5e-3, 2e-4
WEIGHT_DECAY = 0.05
# The weights that play are an average over the last few fits, which evens out the luck of single batches.
AVERAGED_FITS = 4


class Story(NamedTuple):
    """One player's round: the outlooks chosen, what each choice gave up for an experiment, and how it ended."""

    inputs: Floats
    regrets: Sequence[float]
    result: float


class Fitter:
    def __init__(self, rng: np.random.Generator, start: Evaluator | None = None) -> None:
        self._rng = rng
        start = start or Evaluator(
            rng.normal(0, FEATURE_COUNT**-0.5, (FEATURE_COUNT, HIDDEN_UNITS)).astype(np.float32),
            np.zeros(HIDDEN_UNITS, np.float32),
            rng.normal(0, 0.02, HIDDEN_UNITS).astype(np.float32),
            np.zeros(1, np.float32),
        )
        self.evaluator, self.average = (Evaluator(*(part.copy() for part in start)) for _ in range(2))
        self._means = [np.zeros_like(part) for part in self.evaluator]
        self._squares = [np.zeros_like(part) for part in self.evaluator]
        self._steps = 0

    def fit(self, stories: Sequence[Story], progress: float) -> None:
        """One pass over a sample of the stories. `progress` runs from 0 to 1 over the training."""
        if not stories:
            return
        sample = [stories[index] for index in self._rng.permutation(len(stories))[:STORIES_A_FIT]]
        inputs = np.concatenate([story.inputs for story in sample])
        targets = _targets(sample, self.average.rate(inputs))
        rate = FIRST_RATE + (LAST_RATE - FIRST_RATE) * progress
        batches = np.array_split(self._rng.permutation(len(inputs)), max(len(inputs) // BATCH, 1))
        for batch in batches:
            self._step(gradients(self.evaluator, inputs[batch], targets[batch]), rate)
            for average, part in zip(self.average, self.evaluator, strict=True):
                average += (part - average) / (len(batches) * (1 + (AVERAGED_FITS - 1) * progress))

    def _step(self, slopes: Sequence[Floats], rate: float) -> None:
        self._steps += 1
        size = rate * (1 - 0.999**self._steps) ** 0.5 / (1 - 0.9**self._steps)
        for part, slope, mean, square in zip(self.evaluator, slopes, self._means, self._squares, strict=True):
            # The tiny terms keep unused inputs out of the subnormal floats, which are very slow.
            mean += 0.1 * (slope + 1e-20 - mean)
            square += 0.001 * (slope * slope + 1e-20 - square)
            part -= size * mean / (np.sqrt(square) + 1e-8) + rate * WEIGHT_DECAY * part


def gradients(evaluator: Evaluator, inputs: Floats, targets: Floats) -> list[Floats]:
    """Of half the mean squared error, for each part of the evaluator."""
    hidden = evaluator.hidden(inputs)
    errors = hidden @ evaluator.output_weights + evaluator.output_bias - targets
    errors /= len(inputs)
    blame = np.outer(errors, evaluator.output_weights) * (hidden > 0)
    return [inputs.T @ blame, blame.sum(axis=0), hidden.T @ errors, errors.sum(keepdims=True)]


def _targets(stories: Sequence[Story], guesses: Floats) -> Floats:
    remaining, targets = guesses.tolist(), []
    for story in reversed(stories):
        target = story.result
        for regret in reversed(story.regrets):
            targets.append(target)
            # The regret is given back, so that an experiment is not held against the choices before it.
            target = regret + LAMBDA * target + (1 - LAMBDA) * remaining.pop()
    return np.array(targets[::-1], np.float32)
