"""A system's scores as plain text."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from hopsmith.display import aligned, with_interval
from hopsmith.scoring.outcomes import BM25_DEPTH
from hopsmith.scoring.report import Report

_GROUPS = {"all": "all", "bm25_easy": "easy for BM25", "bm25_hard": "hard for BM25"}


def system_table(report: Report) -> str:
    names = list(report["all"]["intervals"])
    recall = {name: name.removeprefix("recall") for name in names if name.startswith("recall")}
    tables = {
        "Recall": recall,
        "Whole chain": {f"chain_{name}": label for name, label in recall.items()},
        "Answers": {"em": "exact match", "f1": "F1", "contains": "contains"} if "em" in names else {},
    }
    parts = [
        aligned([[title, "n", *columns.values()], *_rows(report, list(columns), by_step=title == "Recall")])
        for title, columns in tables.items()
        if columns
    ]
    notes = []
    if recall:
        notes.append("Step 1 holds the answer. The last step is the one that the question starts from.")
    if report.keys() & {"bm25_easy", "bm25_hard"}:
        easy = report.get("bm25_easy", {"n": 0})["n"]
        notes.append(f"Easy for BM25 (one query has every step in its top {BM25_DEPTH}): {easy}.")
    notes.append(f"Brackets: 95% intervals. Signature: {report['all']['signature']}")
    return "\n\n".join([*parts, "\n".join(notes)])


def _rows(report: Report, names: Sequence[str], *, by_step: bool) -> Iterator[list[str]]:
    def row(label: str, scores: Mapping[str, Any]) -> list[str]:
        return [label, str(scores["n"]), *(with_interval(scores, name, digits=1) for name in names)]

    for group, scores in report.items():
        yield row(_GROUPS.get(group, f"{group} hops"), scores)
        if by_step and group not in _GROUPS:
            yield from (row(f"  step {number}", step) for number, step in scores["steps"].items())
