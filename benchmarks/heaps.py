"""`ask` on heaps: a bridge example's two gold paragraphs, its distractors, and those of other examples."""

import argparse
import random
import statistics
import time
from contextlib import suppress
from pathlib import Path

import hopsmith
from hopsmith.chains.arrangement import holds
from hopsmith.datasets.reading import read_examples
from hopsmith.text.words import mentions


def is_bridge(example):
    has_answer = any(holds(passage, example.answer) for passage in example.passages)
    return has_answer and not mentions(example.question, example.answer)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dataset", type=Path, help="HotpotQA, with distractors")
    parser.add_argument("models", nargs="+")
    parser.add_argument("--sample", type=int, default=20)
    parser.add_argument("--paragraphs", type=int, default=50)
    arguments = parser.parse_args()
    rng, examples = random.Random(0), list(filter(is_bridge, read_examples(arguments.dataset)))
    others = [passage for example in examples for passage in example.distractors]
    heaps = [
        (
            example,
            [*example.context("all"), *rng.sample(others, arguments.paragraphs)][: arguments.paragraphs],
        )
        for example in rng.sample(examples, arguments.sample)
    ]
    print(
        "| model | written | from the gold pair | median, s | longest, s |\n| --- | --- | --- | --- | --- |"
    )
    for model in arguments.models:
        hopsmith.ask(Path(__file__).parent.parent / "examples/veldmark", answer="Port Ansgar", model=model)
        times, is_gold = [], []
        for example, heap in heaps:
            start = time.perf_counter()
            with suppress(hopsmith.NothingProducedError):
                question = hopsmith.ask(heap, answer=example.answer, model=model)
                is_gold.append({step.passage for step in question.steps} == set(example.passages))
            times.append(time.perf_counter() - start)
        cells = len(is_gold), sum(is_gold), f"{statistics.median(times):.1f}", f"{max(times):.1f}"
        print(f"| {model} | {' | '.join(map(str, cells))} |", flush=True)


if __name__ == "__main__":
    main()
