"""The model-labelled steps and chains, joined to their sentences.

A label names its sentence by a digest, so the collections that hold the sentences are given as arguments.
"""

import argparse
import random
import re
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from hopsmith.chains.evidence import quote
from hopsmith.chains.graph import Occurrence
from hopsmith.corpus.collection import read_collection
from hopsmith.datasets.reading import read_examples
from hopsmith.records import digest
from hopsmith.rows import read_rows
from hopsmith.text.sentences import sentence_spans

HERE = Path(__file__).parent
DATASETS = ("hotpotqa/train.json.gz", "hotpotqa/train-paragraphs.jsonl.gz", "squad/train.json.gz")
HELD_OUT = 0.08


@dataclass(frozen=True)
class Step:
    # "ask", "describe", "lead" (describe through a further bridge) or "same".
    kind: str
    # The target and then its bridge, if any; or the two things that may be the same.
    things: tuple[Occurrence, ...]
    label: str
    text: str = ""
    # In a chain, whether the target is the bridge of the step before.
    same: str = ""

    @property
    def is_held_out(self):
        return random.Random(self.things[0].text + str(self.things[-1].sentence)).random() < HELD_OUT


def command_line(description, output):
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", type=Path, help="the folder with hotpotqa/, musique/ and squad/")
    parser.add_argument("output", type=Path, help=output)
    parser.add_argument("collections", type=Path, nargs="*")
    return parser


class Labels:
    def __init__(self, data, collections):
        examples = (example for file in DATASETS for example in read_examples(data / file))
        self.passages = [passage for example in examples for passage in example.context("all")]
        self.passages += read_collection([HERE / "collections", *collections])
        self._places = {
            digest(" ".join(passage.text[slice(*span)].split())): (at, span)
            for at, passage in enumerate(self.passages)
            for span in sentence_spans(passage.text)
        }

    def chains(self, folder):
        """Each row of the folder's files as a list of steps, if its sentences are among the passages."""
        for path in sorted((HERE / folder).glob("*.jsonl")):
            for _, row in read_rows(path):
                rows = row.get("steps", [row])
                if all(mark[0] in self._places for step in rows for mark in step["marks"]):
                    yield [self._step(**step) for step in rows]

    def evidence(self, step):
        return quote(self.passages[step.things[0].passage], [step.things[0].sentence])

    def _step(self, marks, **fields):
        return Step(things=tuple(self._thing(*mark) for mark in marks), **fields)

    def _thing(self, sentence, start, end, name=""):
        at, span = self._places[sentence]
        own = span[0] + start, span[0] + end
        return Occurrence(at, span, own, name or self.passages[at].text[slice(*own)], "", "name")


def ladder(chain):
    """The questions that the chain's texts make, as far as each description can take its bridge's place."""
    questions = [chain[0].text] if chain[0].text else []
    for before, step in pairwise(chain) if questions else ():
        bridge = rf"(?:\b[Tt]he )?\"?(?<!\w){re.escape(before.things[1].text)}(?!\w)\"?"
        found = list(re.finditer(bridge, questions[-1]))
        if len(found) != 1 or not step.text or step.same == "bad":
            break
        questions.append(questions[-1][: found[0].start()] + step.text + questions[-1][found[0].end() :])
    return questions
