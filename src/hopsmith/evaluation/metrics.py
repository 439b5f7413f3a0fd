"""Scorers, most of them pycocoevalcap's, as per-example statistics that add up. Resampling is then cheap."""

import shutil
import subprocess
from collections.abc import Hashable, Iterator, Sequence, Set
from contextlib import contextmanager
from typing import Any

import numpy as np
from pycocoevalcap.bleu.bleu_scorer import cook_refs, cook_test
from pycocoevalcap.meteor.meteor import Meteor
from pycocoevalcap.rouge.rouge import Rouge

from hopsmith.evaluation.bootstrap import Array, Metric, mean

# A tokenised question and its reference.
Pair = tuple[str, str]
# What was chosen, and what should have been.
Sets = tuple[Set[Hashable], Set[Hashable]]


def bleu4(pairs: Sequence[Pair]) -> Metric:
    def score(sums: Array) -> Array:
        # The scorer's own smoothing constants.
        ratios = (sums[:, :5] + 1e-15) / (sums[:, 5:] + 1e-9)
        brevity = np.exp(np.minimum(0, 1 - 1 / ratios[:, 4]))
        return np.asarray(ratios[:, :4].prod(axis=1) ** 0.25 * brevity)

    counts = (cook_test(question, cook_refs([reference]), "closest") for question, reference in pairs)
    rows = [[*count["correct"], count["testlen"], *count["guess"], count["reflen"]] for count in counts]
    return Metric(np.array(rows, dtype=float), score)


def rouge_l(pairs: Sequence[Pair]) -> Metric:
    scorer = Rouge()
    return mean(scorer.calc_score([question], [reference]) for question, reference in pairs)


def set_f1(pairs: Sequence[Sets]) -> Metric:
    return mean(2 * len(chosen & gold) / (len(chosen) + len(gold)) for chosen, gold in pairs)


def exact_match(pairs: Sequence[Sets]) -> Metric:
    return mean(chosen == gold for chosen, gold in pairs)


@contextmanager
def meteor(pairs: Sequence[Pair]) -> Iterator[Metric | None]:
    """METEOR 1.5, or None without a working Java."""
    if not shutil.which("java") or subprocess.run(["java", "-version"], capture_output=True).returncode:
        yield None
        return
    scorer = Meteor()
    process: Any = scorer.meteor_p

    def score(sums: Array) -> Array:
        # Given several lines of statistics, the scorer prints a score for each and then one for their sum.
        process.stdin.write(
            " ||| ".join(["EVAL", *(" ".join(map(str, row)) for row in sums)]).encode() + b"\n"
        )
        process.stdin.flush()
        return np.array([float(process.stdout.readline()) for _ in range(len(sums) + 1)][:-1])

    with process:
        rows = np.array(
            [scorer._stat(question, [reference.replace("|||", "")]).split() for question, reference in pairs],
            dtype=float,
        )
        # When it sums, the scorer counts no chunk for a question that matches its reference in full.
        matches = rows[:, -2:]
        rows[(matches == rows[:, :2]).all(axis=1) & (rows[:, -3] == 1), -3] = 0
        yield Metric(rows, score)
        process.kill()
