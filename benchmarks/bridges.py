"""How often arrangement finds the bridges of MuSiQue's decompositions, given no label but the answer.

A bridge is right when either passage's spelling equals the sub-answer, ignoring case, accents,
punctuation and a leading article. Every labelled link counts, also those whose passages share no word.
"""

import argparse
from collections import Counter, defaultdict
from pathlib import Path

from hopsmith.chains.arrangement import arrange, follow
from hopsmith.chains.bridges import rank_bridges
from hopsmith.datasets.reading import read_examples
from hopsmith.text.words import key


def tally(example):
    gold = follow(example.answer, example.passages, example.ladder)
    chain = arrange(example.answer, example.passages)
    found = {hop.passages[0]: hop for hop in chain}
    counts = Counter()
    # What each passage is asked about: the answer, or the bridge that was ranked first for it.
    targets = [example.answer]
    for node in gold[1:]:
        parent, truth = gold[node.parent].passage, key(node.bridge.phrase)
        ranked = rank_bridges(parent, targets[node.parent], node.passage)
        targets.append(ranked[0].mention if ranked else "")
        is_right = [truth in (key(bridge.phrase), key(bridge.mention)) for bridge in ranked]
        hop = found.get(node.passage)
        counts["links"] += 1
        counts["among the candidates"] += any(is_right)
        counts["ranked first for its pair"] += any(is_right[:1])
        counts["in the arranged tree"] += bool(
            hop
            and parent in found
            and hop.target in found[parent].bridges
            and truth in (key(hop.target), key(hop.mention))
        )
    return counts


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("musique", type=Path)
    totals = defaultdict(Counter)
    for example in read_examples(parser.parse_args().musique):
        counts = tally(example)
        for group in ("all", f"{len(example.ladder)} hops"):
            totals[group].update(counts)
    for group, counts in sorted(totals.items()):
        links = counts.pop("links")
        print(
            f"{group}, {links} links:",
            "; ".join(f"{name} {count / links:.1%}" for name, count in counts.items()),
        )


if __name__ == "__main__":
    main()
