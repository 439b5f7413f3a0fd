"""A dataset's file as a stream of examples."""

import random
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path

from hopsmith.datasets.layouts import LAYOUTS, Layout, Text, checked_ladder
from hopsmith.errors import InputError
from hopsmith.records import Example, Rung
from hopsmith.rows import located, read_rows


def read_examples(path: Path) -> Iterator[Example]:
    count = 0
    for place, row in read_rows(path):
        layout = next((layout for key, layout in LAYOUTS.items() if key in row), None)
        if layout is None:
            raise InputError(
                f"{place}: not a row of HotpotQA, 2WikiMultihopQA, MuSiQue or SQuAD. "
                f"A plain row needs question, answer and documents; "
                f"this one has {', '.join(row) or 'nothing'}."
            )
        with located(place):
            examples = layout.model_validate(row).examples(count + 1)
        count += len(examples)
        yield from examples
    if not count:
        raise InputError(f"{path}: holds no examples.")


def sample_examples(
    path: Path, *, limit: int | None = None, sample: int | None = None, seed: int = 0
) -> tuple[int, Iterator[Example]]:
    """A seeded `sample` of the first `limit` examples, in the file's order, and how many there are.

    The rows are read once to count them, so a bad row is found before any work is done.
    """
    total = sum(1 for _ in islice(read_examples(path), limit))
    picked = set(random.Random(seed).sample(range(total), min(sample or total, total)))
    examples = enumerate(islice(read_examples(path), total))
    return len(picked), (example for at, example in examples if at in picked)


class _Label(Layout):
    answer: Text | None = None
    ladder: tuple[Rung, ...]


def with_ladders(examples: Iterable[Example], path: Path) -> Iterator[Example]:
    """The examples that the file at `path` labels by id, each with its ladder, and new answer if any."""
    labels = {}
    for place, row in read_rows(path):
        with located(place):
            label = _Label.model_validate(row)
        labels[label.id] = place, label
    for example in examples:
        if example.id in labels:
            place, label = labels[example.id]
            with located(place):
                ladder = checked_ladder(label.ladder, len(example.passages))
            yield replace(
                example,
                answer=label.answer or example.answer,
                ladder=ladder,
                support=() if label.answer else example.support,
            )
