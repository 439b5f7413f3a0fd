"""Which sentences `generate` should give the writer: the same chains, with evidence chosen in three ways.

The questions that pass are saved for benchmarks/reading.py.
"""

import argparse
from dataclasses import replace
from itertools import islice, repeat
from pathlib import Path

from hopsmith.chains.drawing import Drawer
from hopsmith.chains.graph import Graph
from hopsmith.chains.units import ranked_evidence
from hopsmith.corpus.collection import read_collection
from hopsmith.corpus.search import Index
from hopsmith.models.folder import load_writer
from hopsmith.models.scout import scout
from hopsmith.output import write_rows
from hopsmith.text.sentences import sentence_spans
from hopsmith.text.words import mentions
from hopsmith.writing import attempt


def plain_rule(candidate):
    """Each passage's first sentence and its first mention of the target and bridge, besides the drawn one."""
    for hop, drawn in zip(candidate.chain, candidate.evidence, strict=True):
        text = hop.passages[0].text
        spans = sentence_spans(text)
        firsts = (
            next((span for span in spans if mentions(text[slice(*span)], phrase)), spans[0])
            for phrase in (hop.mention, *hop.bridges)
        )
        yield tuple(sorted({spans[0], *firsts, *drawn}))


def by_ranker(candidate):
    passages = [hop.passages[0] for hop in candidate.chain]
    return ranked_evidence(candidate, load_writer("nene").ranker.rank(candidate.chain[0].target, passages))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("collection", type=Path)
    parser.add_argument("folder", type=Path, help="where to save the three sets")
    parser.add_argument("--chains", type=int, default=64)
    arguments = parser.parse_args()
    graph = Graph(read_collection(arguments.collection))
    drawn = list(islice(Drawer(graph, 0, scout).candidates(2), arguments.chains))
    choices = {"drawn": drawn} | {
        name: [replace(candidate, evidence=tuple(choose(candidate))) for candidate in drawn]
        for name, choose in (("rule", plain_rule), ("ranker", by_ranker))
    }
    for name, candidates in choices.items():
        results = attempt(candidates, "e2eqr", Index(graph.passages), sizes=repeat(16))
        passed = [result.question for _, result in results if not result.fault]
        write_rows(arguments.folder / f"{name}.jsonl", passed)
        sentences = sum(len(spans) for candidate in candidates for spans in candidate.evidence)
        print(f"{name}: {len(passed)} of {len(drawn)} pass; {sentences / len(drawn):.1f} sentences a chain")


if __name__ == "__main__":
    main()
