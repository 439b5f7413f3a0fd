"""A system's scores on a set: for all questions, by hop count, by step, and with and without easy ones."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from hopsmith.corpus.collection import Documents, distinct, listed, read_passages
from hopsmith.corpus.search import Index
from hopsmith.decisions import decisions_path
from hopsmith.errors import InputError
from hopsmith.evaluation.bootstrap import RESAMPLES, by_hops, estimate, mean
from hopsmith.journal import journal_path
from hopsmith.output import check_writable, write_rows
from hopsmith.progress import log
from hopsmith.records import Passage, Question
from hopsmith.scoring.fields import Result
from hopsmith.scoring.lookup import Lookup
from hopsmith.scoring.outcomes import BM25_DEPTH, Outcome, judge
from hopsmith.scoring.results import Results, read_results
from hopsmith.sets import read_documents, read_reviewed, read_set

DEPTHS = (1, 2, 5, 10)

# The scores of each group of questions. Their names depend on k.
Report = dict[str, dict[str, Any]]


def score_system(
    source: str | Path | Iterable[Question],
    output: str | Path | None,
    *,
    results: Results,
    k: int | Iterable[int] | None,
    corpus: Documents | None,
) -> Report:
    depths = sorted(DEPTHS if k is None else set(k) if isinstance(k, Iterable) else {k})
    if not depths or not all(isinstance(depth, int) and depth > 0 for depth in depths):
        raise InputError("Each k must be a whole number, at least 1.")
    path = Path(source) if isinstance(source, str | Path) else None
    documents = None if corpus is None else listed(corpus)
    if output is not None:
        inputs = [path, decisions_path(path), journal_path(path)] if path else []
        inputs += [Path(results)] if isinstance(results, str | Path) else []
        check_writable(Path(output), inputs=[*inputs, *(documents or ())])
    questions, written = _questions(source)
    given = read_results(results, questions, written)
    collection = _collection(path, documents)
    outcomes = _outcomes(questions, given, collection, depths)
    if output is not None:
        write_rows(Path(output), outcomes)
    groups = by_hops([question.hops for question in questions])
    for name, is_easy in (("bm25_easy", True), ("bm25_hard", False)):
        groups[name] = [at for at, outcome in enumerate(outcomes) if outcome.is_easy is is_easy]
    signature = f"match:1|answers:squad|bm25:{BM25_DEPTH if collection else 'missing'}|bootstrap:{RESAMPLES}"
    return {
        name: _group([outcomes[at] for at in members]) | {"signature": signature}
        for name, members in groups.items()
        if members
    }


def _questions(source: str | Path | Iterable[Question]) -> tuple[list[Question], list[Question]]:
    """The questions to score, and the set as it was before its review."""
    if isinstance(source, str | Path):
        questions, written = read_reviewed(Path(source)), read_set(Path(source))
        if not questions:
            raise InputError(f"{source}: its review rejected every question, so there is none to score.")
        return questions, written
    questions = list(source)
    if not questions or not all(isinstance(question, Question) for question in questions):
        raise InputError("Results are scored against a set: give its path, or what generate returned.")
    return questions, questions


def _collection(path: Path | None, documents: Documents | None) -> list[Passage] | None:
    if path:
        collection = read_documents(path, documents, repeats=True)
    else:
        collection = None if documents is None else read_passages(documents)
    if collection is None:
        log.warning(
            "The set's documents have moved or changed, or are unknown. Pass --corpus to mark the questions "
            "that BM25 finds easy, and to count the ids of other passages that state the same fact."
        )
    return collection


def _outcomes(
    questions: Sequence[Question],
    given: Mapping[str, Result],
    collection: Sequence[Passage] | None,
    depths: Sequence[int],
) -> list[Outcome]:
    lookup = Lookup(questions, collection)
    rankings = {
        name: list(map(lookup.passage, result.hits[: depths[-1]]))
        for name, result in given.items()
        if result.hits is not None
    }
    answers = {name: result.answer for name, result in given.items() if result.answer is not None}
    if lookup.unknown:
        if collection and not lookup.has_matched and not answers:
            raise InputError(lookup.about_unknown())
        log.warning(lookup.about_unknown())
    lacking = {
        "no result": rankings.keys() | answers.keys(),
        "nothing retrieved": rankings,
        "no answer": answers,
    }
    for at, (lack, having) in enumerate(lacking.items()):
        count = (len(lacking["no result"]) if at else len(questions)) - len(having)
        if having and count:
            log.warning(f"Questions with {lack}, which count as misses: {count} of {len(questions)}.")
    index = Index(distinct(collection)) if collection else None
    return [
        judge(
            question,
            rankings.get(question.id),
            answers.get(question.id),
            depths=depths if rankings else (),
            with_answers=bool(answers),
            index=index,
        )
        for question in questions
    ]


def _group(outcomes: Sequence[Outcome]) -> dict[str, Any]:
    steps = {
        str(at + 1): _means([outcome.steps[at].scores for outcome in outcomes if at < len(outcome.steps)])
        for at in range(max(len(outcome.steps) for outcome in outcomes))
    }
    missing = sum(outcome.is_missing for outcome in outcomes)
    return _means([outcome.scores for outcome in outcomes]) | {"missing": missing, "steps": steps}


def _means(rows: Sequence[Mapping[str, float]]) -> dict[str, Any]:
    return estimate({name: mean(row[name] for row in rows) for name in rows[0]}, range(len(rows)))
