"""Tune the checks' verifier on sound and faulty questions, and write its adapter into the package."""

import argparse
import random
from dataclasses import replace
from pathlib import Path

from tuning import tune

from hopsmith.checks.premises import relevant
from hopsmith.datasets.cases import faulty, read_edits
from hopsmith.datasets.reading import read_examples
from hopsmith.models.verifier import VERIFIER, Chances, claim_texts
from hopsmith.records import Claim
from hopsmith.text.words import key, mentions

HERE = Path(__file__).parent
# Fewer words of each passage than the checks read, so that an hour holds more cases.
PASSAGE_WORDS = 40
WRONG_ANSWERS = ("swapped answer", "likely wrong answer")


def cases(examples, edits, rng, *, unedited):
    """Each example that has an edit, and `unedited` others: as it is, and with faults."""
    examples = [
        replace(example, passages=example.context("facts"))
        for example in examples
        if key(example.answer) not in ("yes", "no") and not mentions(example.question, example.answer)
    ]
    others = [example for example in examples if example.id not in edits]
    edited = [example for example in examples if example.id in edits and edits[example.id].old]
    for example in edited + rng.sample(others, min(unedited, len(others))):
        yield Claim(example.question, example.answer, example.passages), Chances(supported=1)
        found = faulty(example, examples, edits.get(example.id), seed=0)
        found.pop("shortcut", None)
        chosen = [fault for fault in found if fault == "edited fact"]
        rest = [fault for fault in found if fault not in chosen]
        for fault in chosen + rng.sample(rest, min(1, len(rest))):
            yield found[fault], Chances(wrong_answer=1) if fault in WRONG_ANSWERS else Chances(unstated=1)


def first_rungs(examples):
    for example in examples:
        for rung in example.ladder[:1] if example.hops > 1 else ():
            passages = (example.passages[rung.document],)
            yield replace(example, id=f"{example.id}#", question=rung.question, passages=passages, ladder=())


def as_read(claim, rng):
    passages = tuple(rng.sample(claim.passages, len(claim.passages)))
    return relevant(replace(claim, passages=passages), most_words=PASSAGE_WORDS)


def training_cases(data):
    rng = random.Random(0)
    musique = list(read_examples(data / "musique/train.jsonl.gz"))
    invented = list(read_examples(HERE / "ladders/invented.jsonl"))
    parts = {part.question: part for example in musique for part in example.parts}
    sources = [
        (musique, read_edits(HERE / "edits/musique.jsonl"), 100),
        (read_examples(data / "hotpotqa/train.json.gz"), read_edits(HERE / "edits/hotpotqa.jsonl"), 150),
        (invented, read_edits(HERE / "edits/invented.jsonl"), 200),
        (parts.values(), {}, 200),
        (first_rungs(invented), {}, 200),
    ]
    return [
        (claim_texts(as_read(claim, rng)), chances)
        for examples, edits, unedited in sources
        for claim, chances in cases(examples, edits, rng, unedited=unedited)
    ]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder with musique/ and hotpotqa/")
    parser.add_argument("checkpoint", type=Path, help="a file to resume from")
    arguments = parser.parse_args()
    tune(VERIFIER, training_cases(arguments.data), arguments.checkpoint, learning_rate=5e-4)


if __name__ == "__main__":
    main()
