"""Tune the scout on labelled steps, and write its adapter into the package.

A label names its sentence by a digest, so the collections that hold the sentences are given as arguments.
"""

import argparse
import json
import random
from dataclasses import replace
from pathlib import Path

from tuning import tune

from hopsmith.chains.graph import Occurrence
from hopsmith.chains.links import Link, link_prompt, sameness_prompt
from hopsmith.corpus.collection import read_collection
from hopsmith.datasets.reading import read_examples
from hopsmith.models.scout import SCOUT
from hopsmith.records import digest
from hopsmith.text.sentences import sentence_spans

HERE = Path(__file__).parent
CHANCES = {"good": 1.0, "doubtful": 0.4, "bad": 0.0}
HELD_OUT = 0.08


def labelled_steps(passages):
    """Yield `(kind, things, chance)` for each label whose sentences are among the passages."""
    places = {
        digest(" ".join(passage.text[slice(*span)].split())): (at, span)
        for at, passage in enumerate(passages)
        for span in sentence_spans(passage.text)
    }

    def thing(sentence, start, end, name=""):
        at, span = places[sentence]
        own = span[0] + start, span[0] + end
        return Occurrence(at, span, own, name or passages[at].text[slice(*own)], "", "name")

    for path in sorted((HERE / "steps").glob("*.jsonl")):
        for row in map(json.loads, path.read_text(encoding="utf-8").splitlines()):
            if all(mark[0] in places for mark in row["marks"]):
                yield row["kind"], [thing(*mark) for mark in row["marks"]], CHANCES[row["label"]]


def namesakes(passages, steps, rng):
    """Few labelled pairs differ. More are made by giving one pair's name to a thing of another."""
    pairs = [things for kind, things, chance in steps if kind == "same" and chance == 1]
    for at, (first, _) in list(enumerate(pairs))[::2]:
        # A near neighbour in the list is from the same collection.
        other = pairs[(at + rng.randint(5, 20)) % len(pairs)][1]
        renamed = passages[other.passage]
        passages.append(replace(renamed, title=renamed.title.replace(other.text, first.text)))
        if other.text != first.text:
            yield "same", [first, replace(other, passage=len(passages) - 1, text=first.text)], 0.0


def case(passages, kind, things, chance):
    prompt = sameness_prompt(passages, *things) if kind == "same" else link_prompt(passages, Link(*things))
    return (prompt,), (1 - chance, chance)


def cases(data, collections):
    """The cases to train on, and those held out."""
    files = ("hotpotqa/train.json.gz", "hotpotqa/train-paragraphs.jsonl.gz")
    passages = [item for file in files for row in read_examples(data / file) for item in row.context("all")]
    passages += read_collection([HERE / "collections", *collections])
    steps, rng = list(labelled_steps(passages)), random.Random(0)
    is_held = [
        random.Random(things[0].text + str(things[-1].sentence)).random() < HELD_OUT for _, things, _ in steps
    ]
    kept, held = ([step for step, out in zip(steps, is_held, strict=True) if out == side] for side in (0, 1))
    return [
        [case(passages, *step) for step in part] for part in ([*kept, *namesakes(passages, kept, rng)], held)
    ]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder with hotpotqa/")
    parser.add_argument("checkpoint", type=Path, help="a file to resume from")
    parser.add_argument("collections", type=Path, nargs="*")
    arguments = parser.parse_args()
    training, held = cases(arguments.data, arguments.collections)
    settings = {"batch_size": 16, "learning_rate": 3e-4, "warmup_steps": 20, "curriculum": {"epochs": 2}}
    tune(SCOUT, training, arguments.checkpoint, validation=held, validate_every=300, **settings)


if __name__ == "__main__":
    main()
