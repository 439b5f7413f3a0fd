"""Blind reading: `sheets` mixes question sets for readers, and `score` counts their ratings.

A sheet shows no set's name, ladder or verdict. For sheet-1.txt, a reader writes sheet-1.ratings.
"""

import argparse
import json
import random
from collections import defaultdict
from pathlib import Path

from intervals import share

from hopsmith.datasets.claims import read_claim
from hopsmith.rows import read_rows

CONDITIONS = ("fluent", "faithful", "answer matches", "needs every passage")
BRIEF = """\
Judge each question as a careful reviewer of a test set would. The person who gets the question knows
which collection it is about, but has not seen its passages. Write one line an item: its number, four
marks (1 or 0), and a few words on any fault, as in `7 1011 the year is not stated`.

1. Fluent and self-contained: grammatical, clear, and with no "this document", dangling "he" or
   unstated occasion.
2. Faithful: the passages state everything that it assumes, and a name that links them means one thing
   in both.
3. The answer matches: the given answer is right, and is the only reasonable one.
4. It needs every passage: it names neither the answer nor a linking thing, and no shorter path leads to
   the answer. That the answer's passage has only one thing of the right type is no shortcut, unless the
   question's other details would find that passage.

"""


def sheets(folder, sets, most, readers):
    rng, items = random.Random(0), []
    for path in sets:
        rows = list(enumerate(row for _, row in read_rows(path)))
        items += [(path.stem, at, read_claim(row)[0]) for at, row in rng.sample(rows, min(most, len(rows)))]
    rng.shuffle(items)
    folder.mkdir(parents=True)
    for reader in range(readers):
        lines = [BRIEF]
        for number, (*_, claim) in list(enumerate(items))[reader::readers]:
            lines.append(f"## {number}\nQuestion: {claim.question}\nAnswer: {claim.answer}\n")
            passages = rng.sample(claim.passages, len(claim.passages))
            lines += (f"- [{item.place}] {' '.join(item.text.split())}\n" for item in passages)
        (folder / f"sheet-{reader + 1}.txt").write_text("".join(lines), encoding="utf-8")
    (folder / "key.json").write_text(json.dumps([(name, at) for name, at, _ in items]), encoding="utf-8")


def score(folder):
    key, marks = json.loads((folder / "key.json").read_text(encoding="utf-8")), defaultdict(list)
    for path in folder.glob("*.ratings"):
        for number, digits, *_ in map(str.split, filter(None, path.read_text(encoding="utf-8").splitlines())):
            marks[key[int(number)][0]].append([digit == "1" for digit in digits])
    print(f"| set | read | {' | '.join(CONDITIONS)} | valid |\n{'| --- ' * 7}|")
    for name, rows in sorted(marks.items()):
        counts = [*map(sum, zip(*rows, strict=True)), sum(map(all, rows))]
        print(f"| {name} | {len(rows)} | {' | '.join(share(count, len(rows)) for count in counts)} |")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("task", choices=["sheets", "score"])
    parser.add_argument("folder", type=Path)
    parser.add_argument("sets", type=Path, nargs="*", help="any files that check reads")
    parser.add_argument("--most", type=int, default=100, help="questions from each set")
    parser.add_argument("--readers", type=int, default=1)
    arguments = parser.parse_args()
    if arguments.task == "sheets":
        sheets(arguments.folder, arguments.sets, arguments.most, arguments.readers)
    else:
        score(arguments.folder)


if __name__ == "__main__":
    main()
