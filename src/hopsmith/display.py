"""Results as plain text for a terminal."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from hopsmith.records import Checked, Passage, Question

if TYPE_CHECKING:
    from hopsmith.evaluation.report import Scores
    from hopsmith.reviewing.agreement import Agreement

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_METRICS = {
    "bleu4": "BLEU-4",
    "meteor": "METEOR",
    "rouge_l": "ROUGE-L",
    "facts_f1": "facts F1",
    "facts_em": "facts EM",
}


def printable(text: str) -> str:
    """A document's control characters must not reach the terminal as commands."""
    return _CONTROLS.sub("\ufffd", text)


def location(passage: Passage) -> str:
    place = f", page {passage.page}" if passage.page else f":{passage.line}" if passage.line else ""
    return f"{passage.source}{place}"


def ladder(question: Question) -> str:
    lines = [question.question, f"  Answer: {question.answer}"]
    for number, step in enumerate(question.steps, 1):
        lines += [f"  {number}. {step.question}", f"     {location(step.passage)}: {step.quote}"]
    return printable("\n".join(lines))


def counts(heading: str, reasons: Mapping[str, int]) -> str:
    return "\n".join([f"{heading}:", *(f"{count:6}  {reason}" for reason, count in reasons.items())])


def verdicts(results: Sequence[Checked]) -> str:
    lines = [f"Passed: {sum(result.verdict == 'pass' for result in results)} of {len(results)}."]
    for verdict, heading in (("fail", "Failed"), ("unknown", "Could not be judged")):
        if reasons := Counter(result.reasons[0] for result in results if result.verdict == verdict):
            lines.append(counts(heading, dict(reasons.most_common())))
    return "\n".join(lines)


def agreement_table(figures: Sequence["Agreement"]) -> str:
    rows = [["hops", "rating", "rated", "mean", "shared", "same", "alpha"]]
    for row in figures:
        mean = format(row.mean, ".1%" if row.rating == "answer_matches" else ".2f")
        same = "-" if row.same is None else f"{row.same:.1%}"
        alpha = "-" if row.alpha is None else f"{row.alpha:.3f}"
        rows.append([str(row.hops or "all"), row.rating, str(row.rated), mean, str(row.shared), same, alpha])
    return aligned(rows)


def score_table(report: Mapping[str, "Scores"]) -> str:
    names = [name for name in _METRICS if name in report["all"]]
    rows = [["hops", "n", *map(_METRICS.__getitem__, names)]]
    for group, scores in report.items():
        rows.append([group, str(scores["n"]), *(with_interval(scores, name) for name in names)])
    return f"{aligned(rows)}\nBrackets: 95% intervals. Signature: {report['all']['signature']}"


def with_interval(scores: Mapping[str, Any], name: str, *, digits: int = 2) -> str:
    if name not in scores["intervals"]:
        return "missing"
    value, low, high = (f"{number:.{digits}f}" for number in (scores[name], *scores["intervals"][name]))
    return f"{value} [{low}, {high}]"


def aligned(rows: Sequence[Sequence[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
