"""A system's results, from a file or from objects, each with the question that it names."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from hopsmith.errors import InputError
from hopsmith.progress import log, tell
from hopsmith.records import Question
from hopsmith.rows import Row, located, read_rows
from hopsmith.scoring.fields import FIELDS, NAMES, Result, read_result, standard_keys
from hopsmith.scoring.letters import letters

Results = str | Path | Mapping[str, Any] | Iterable[object]

_NAMING = (*NAMES["id"], *NAMES["question"])
_HEADER = tuple(dict.fromkeys(name.replace("_", joint) for joint in ("_", " ", "-", "") for name in _NAMING))


def read_results(
    results: Results, questions: Sequence[Question], written: Sequence[Question]
) -> dict[str, Result]:
    """The results by their questions' ids. `written` is the set as it was before its review."""
    ids, by_text = {question.id for question in written}, defaultdict[str, list[str]](list)
    for question in questions:
        by_text[letters(question.question).run].append(question.id)
    kept = {question.id for question in questions}
    for question in written:
        if question.id not in kept:
            by_text[letters(question.question).run].append(question.id)
    found, strangers = defaultdict[str, list[Result]](list), []
    for place, row in _rows(results, lambda key: key in ids or letters(key).run in by_text):
        with located(place):
            result = read_result(row, place)
        named = [result.id] if result.id in ids else by_text.get(letters(result.question).run)
        if not named:
            strangers.append((place, result))
            continue
        # Questions with the same wording take their rows in turn.
        name = next((name for name in named if name not in found), named[0])
        if found[name] and None in (result.order, found[name][0].order):
            raise InputError(f"{place}: a second result for question {name}. Keep one row for each question.")
        found[name].append(result)
    if strangers:
        message = _about_strangers(strangers, written)
        if not found:
            raise InputError(message)
        log.warning(message)
    if found and kept.isdisjoint(found):
        raise InputError("Every result is for a question that the review rejected, so none can be scored.")
    if rejected := len(found.keys() - kept):
        tell(f"Results left out, as the review rejected their questions: {rejected}.")
    joined = {name: _joined(rows) for name, rows in found.items() if name in kept}
    if all(result.hits is None and result.answer is None for result in joined.values()):
        raise InputError(
            f"{results if isinstance(results, str | Path) else 'results'}: nothing to score. "
            "A row needs retrieved_ids, retrieved_texts or response."
        )
    return joined


def _rows(results: Results, is_question: Callable[[str], bool]) -> Iterator[tuple[str, Row]]:
    if isinstance(results, str | os.PathLike):
        rows = read_rows(Path(results), fields=(), header=_HEADER)
    else:
        rows = _objects(results)
    for place, given in rows:
        row = standard_keys(given)
        if any(name in row for name in _NAMING):
            yield place, row
        elif any(map(is_question, row)) or (row and all(isinstance(item, Mapping) for item in row.values())):
            # A run, in which each key names a question.
            for key, value in row.items():
                is_row = isinstance(value, Mapping) and any(name in value for name in FIELDS)
                fields = value if is_row else {"answer" if isinstance(value, str) else "retrieved": value}
                yield f"{place}, {key[:60]!r}", {**fields, "id": key, "question": key}
        else:
            raise InputError(
                f"{place}: names no question. A row needs id or question; "
                f"this one has {', '.join(list(row)[:8]) or 'nothing'}."
            )


def _objects(results: Any) -> Iterator[tuple[str, Row]]:
    if hasattr(results, "columns") and hasattr(results, "to_dict"):  # a data frame
        results = results.to_dict("records")
    is_alone = isinstance(results, Mapping) or not isinstance(results, Iterable)
    for at, item in enumerate([results] if is_alone else results):
        if isinstance(item, Mapping):
            row = dict(item)
        else:
            row = {name: getattr(item, name) for name in (*FIELDS, "steps") if hasattr(item, name)}
        yield "results" if is_alone else f"results[{at}]", row


def _joined(rows: Sequence[Result]) -> Result:
    if len(rows) == 1:
        return rows[0]
    hits = tuple(hit for row in sorted(rows, key=lambda row: row.order or 0) for hit in row.hits or ())
    return Result(hits=hits, answer=next((row.answer for row in rows if row.answer is not None), None))


def _about_strangers(strangers: Sequence[tuple[str, Result]], written: Sequence[Question]) -> str:
    place, result = strangers[0]
    if any(letters(result.question).run == letters(question.question).run for question in written):
        cause = "The review reworded that question. Run the system on the new wording."
    elif result.id.isdecimal() and len(result.id) < 10:
        cause = "That looks like a row number. Use the set's id, or the question's text."
    elif not result.id and not result.question:
        cause = "Its id and its question are empty."
    else:
        cause = "It may come from another set. Use this set's id, or the question's exact words."
    return (
        f"Results that name no question of the set: {len(strangers)}. "
        f"The first is {(result.question or result.id)[:120]!r} ({place}). {cause}"
    )
