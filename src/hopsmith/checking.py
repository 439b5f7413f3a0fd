"""`check`: a verdict on each question of any set."""

from pathlib import Path

from hopsmith.chains.arrangement import canonical
from hopsmith.checks.audit import audit
from hopsmith.corpus.collection import Documents, listed, read_collection
from hopsmith.corpus.search import Index
from hopsmith.datasets.claims import QUESTION_FIELDS, read_claim
from hopsmith.errors import InputError
from hopsmith.output import check_writable, write_rows
from hopsmith.progress import progress_bar
from hopsmith.records import Checked, Passage
from hopsmith.rows import located, read_rows


def check(
    questions: str | Path, output: str | Path | None = None, *, corpus: Documents | None = None
) -> list[Checked]:
    """Judge each row of the file `questions`, in order.

    Look-alike passages come from `corpus`, or else from the other rows.
    """
    path, documents = Path(questions), listed(corpus or ())
    outputs = [] if output is None else [Path(output)]
    for name in outputs:
        check_writable(name, inputs=[path, *documents])
    rows, claims, passages = [], [], list[Passage]()
    for place, row in read_rows(path, fields=(), header=QUESTION_FIELDS):
        with located(place):
            claim, distractors = read_claim(row)
        rows.append(row)
        claims.append(claim)
        passages += claim.passages + distractors
    if not rows:
        raise InputError(f"{path}: holds no questions.")
    # A set that lies among the documents is not one of them.
    pool = read_collection(documents, leave_out=[path, *outputs]) if documents else canonical(passages)
    index = Index(pool)
    results = []
    with progress_bar("Checking", total=len(rows), unit="questions") as bar:
        for row, claim in zip(rows, claims, strict=True):
            results.append(Checked(**vars(audit(claim, index)), row=row, question=claim.question))
            bar.update()
    for name in outputs:
        write_rows(name, results)
    return results
