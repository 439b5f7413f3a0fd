"""A folder for BEIR's `GenericDataLoader`."""

import csv
import io
from collections.abc import Sequence
from pathlib import Path

from hopsmith.errors import InputError
from hopsmith.exports.fields import distinct, json_lines, metadata
from hopsmith.output import making_folders, write_files
from hopsmith.progress import log
from hopsmith.records import Passage, Question
from hopsmith.rows import Row


def files(folder: Path) -> tuple[Path, Path, Path]:
    return folder / "corpus.jsonl", folder / "queries.jsonl", folder / "qrels" / "test.tsv"


def write(folder: Path, questions: Sequence[Question], collection: Sequence[Passage] | None) -> None:
    if collection is None:
        raise InputError(
            "BEIR needs the whole collection, and the set's documents are unknown, moved or changed. "
            "Name them with --corpus."
        )
    passages, places = _completed(collection, questions)
    # BEIR's ids are strings, and keys.
    ids = distinct(_one_line(passage.id) for passage in passages)
    query_ids = distinct(_one_line(question.id) for question in questions)
    judgements = io.StringIO()
    table = csv.writer(judgements, delimiter="\t", lineterminator="\n")
    table.writerow(["query-id", "corpus-id", "score"])
    for name, question in zip(query_ids, questions, strict=True):
        relevant = dict.fromkeys(places[step.passage] for step in question.steps)
        table.writerows([name, ids[at], 1] for at in relevant)
    corpus, queries, qrels = files(folder)
    with making_folders(folder, qrels.parent):
        write_files(
            {
                corpus: json_lines(map(_document, ids, passages)),
                queries: json_lines(map(_query, query_ids, questions)),
                qrels: [judgements.getvalue()],
            }
        )


def _completed(
    collection: Sequence[Passage], questions: Sequence[Question]
) -> tuple[list[Passage], dict[Passage, int]]:
    """The collection with the set's passages that it lacks, and the place there of each of the set's."""
    exact = {passage: at for at, passage in enumerate(collection)}
    by_words = {" ".join(passage.text.split()): at for at, passage in enumerate(collection)}
    passages, places = list(collection), {}
    for passage in dict.fromkeys(step.passage for question in questions for step in question.steps):
        places[passage] = exact.get(passage, by_words.get(" ".join(passage.text.split()), len(passages)))
        if places[passage] == len(passages):
            passages.append(passage)
    missing = passages[len(collection) :]
    if len(missing) == len(places):
        raise InputError("The corpus has none of the set's passages. Give --corpus the set's own documents.")
    if missing:
        log.warning(
            f"The corpus lacks {len(missing)} of the set's passages, such as {missing[0].id} of "
            f"{missing[0].source}. They were added to it."
        )
    return passages, places


def _one_line(name: str | int) -> str:
    """BEIR reads a carriage return in qrels as a line feed, so the id would match nothing."""
    return str(name).replace("\r", " ")


def _document(name: str, passage: Passage) -> Row:
    place = {"source": passage.source, "page": passage.page, "line": passage.line}
    return {"_id": name, "title": passage.place, "text": passage.text, **place, "metadata": metadata(passage)}


def _query(name: str, question: Question) -> Row:
    details = {"answer": question.answer, "aliases": question.aliases, "hops": question.hops}
    return {"_id": name, "text": question.question, "metadata": details}
