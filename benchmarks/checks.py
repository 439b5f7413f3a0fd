"""How `check` judges MuSiQue's questions, and faulty ones made from them.

The examples are those that the file of edits labels. Each kind of case is checked as one set.
"""

import argparse
import json
import random
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

from intervals import share

import hopsmith
from hopsmith.datasets.cases import faulty, read_edits
from hopsmith.datasets.reading import read_examples
from hopsmith.records import Claim


def verdicts(claims, corpus):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "cases.jsonl")
        rows = (
            {"question": claim.question, "answer": claim.answer}
            | {"documents": [{"title": item.title, "text": item.text} for item in claim.passages]}
            for claim in claims
        )
        path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
        return Counter(result.verdict for result in hopsmith.check(path, corpus=corpus))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dataset", type=Path)
    parser.add_argument("edits", type=Path, help="such as benchmarks/edits/musique-test.jsonl")
    parser.add_argument("--kinds", nargs="+", help="check only these kinds of case")
    parser.add_argument("--sample", type=int, help="a seeded choice of this many examples")
    arguments = parser.parse_args()
    edits = read_edits(arguments.edits)
    examples = [example for example in read_examples(arguments.dataset) if example.id in edits]
    examples = random.Random(0).sample(examples, arguments.sample or len(examples))
    cases = defaultdict(list)
    for example in examples:
        cases["real"].append(Claim(example.question, example.answer, example.passages))
        for kind, claim in faulty(example, examples, edits[example.id], seed=0).items():
            cases[kind].append(claim)
    corpus = [passage for example in examples for passage in example.context("all")]
    print("| cases | n | pass | unknown | fail |\n| --- | --- | --- | --- | --- |")
    right = []
    for kind in arguments.kinds or cases:
        counts = verdicts(cases[kind], corpus)
        total = counts.total()
        cells = [
            share(counts["pass"], total),
            *(f"{counts[name] / total:.1%}" for name in ("unknown", "fail")),
        ]
        print(f"| {kind} | {total} | {' | '.join(cells)} |", flush=True)
        if expected := {"real": "pass", "shortcut": "fail"}.get(kind):
            right.append(counts[expected] / total)
    if len(right) == 2:
        print(f"Balanced accuracy, real against shortcut, with unknown as wrong: {sum(right) / 2:.1%}")


if __name__ == "__main__":
    main()
