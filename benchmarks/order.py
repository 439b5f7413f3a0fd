"""How much a NENE model's own output changes when the sentences that it reads are shuffled.

The commands put sentences in one fixed order, so their users see no such change.
"""

import argparse
import random
from pathlib import Path
from statistics import fmean

from hopsmith.chains.units import split_units
from hopsmith.datasets.reading import sample_examples
from hopsmith.evaluation.metrics import rouge_l
from hopsmith.evaluation.tokens import tokenise
from hopsmith.models.folder import load_writer
from hopsmith.records import Task

BATCH = 24


def shuffled_drafts(writer, tasks, seed):
    rng = random.Random(seed)
    pools = [split_units(task.answer, task.passages) for task in tasks]
    for pool in pools:
        rng.shuffle(pool)
    for start in range(0, len(tasks), BATCH):
        yield from writer.draft(tasks[start : start + BATCH], pools[start : start + BATCH])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dataset", type=Path)
    parser.add_argument("models", nargs="+", help="nene, or folders written by train")
    parser.add_argument("--sample", type=int, default=100)
    arguments = parser.parse_args()
    _, examples = sample_examples(arguments.dataset, sample=arguments.sample)
    tasks = [Task(example.answer, example.passages, "paragraphs") for example in examples]
    print("| model | same selection | same question | ROUGE-L between the two |\n| --- | --- | --- | --- |")
    for model in arguments.models:
        pairs = list(zip(*(shuffled_drafts(load_writer(model), tasks, seed) for seed in (0, 1)), strict=True))
        selection = fmean(set(one.selected) == set(other.selected) for one, other in pairs)
        question = fmean(one.question == other.question for one, other in pairs)
        overlap = rouge_l([(tokenise(one.question), tokenise(other.question)) for one, other in pairs])
        print(f"| {model} | {selection:.0%} | {question:.0%} | {100 * overlap.statistics[:, 0].mean():.1f} |")


if __name__ == "__main__":
    main()
