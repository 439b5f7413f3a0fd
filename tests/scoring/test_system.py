import json
import re
import runpy
import shutil
import subprocess
import sys
from types import SimpleNamespace

import pyarrow
import pyarrow.parquet
import pytest

import hopsmith
from hopsmith.decisions import Decision, decisions_path

# The first question's steps are at ranks 3 and 1. The second's are missed, at 2, and at 1.
RANKINGS = [
    ["Corrow Bridge", "Ambersley", "Ilse Varnhagen"],
    ["Skerry Light", "Fennick Shipyards", "Tideline"],
]
RESPONSES = ["She studied at OI.", "Anselm Rooke"]


@pytest.fixture
def rows(questions, passages):
    return [
        {"id": question.id, "retrieved_ids": [passages[title].id for title in titles], "response": response}
        for question, titles, response in zip(questions, RANKINGS, RESPONSES, strict=True)
    ]


def pick(scores, *names):
    return [scores[name] for name in names]


def test_scores_by_hop_count_step_and_ease(saved, rows, tmp_path):
    report = hopsmith.evaluate(saved, tmp_path / "each.jsonl", results=rows, k=[5, 1, 2])
    assert list(report) == ["all", "2", "3", "bm25_easy", "bm25_hard"]
    assert pick(report["all"], "recall@1", "recall@2", "recall@5") == [41.67, 58.33, 83.33]
    assert pick(report["all"], "n", "missing", "chain_recall@2", "chain_recall@5") == [2, 0, 0, 50]
    assert pick(report["all"], "em", "f1", "contains") == [0, 20, 50]
    assert report["all"]["intervals"]["recall@5"] == [66.67, 100]
    assert [pick(step, "recall@2", "em") for step in report["3"]["steps"].values()] == [
        [0, 0],
        [100, 100],
        [100, 0],
    ]
    assert [step["n"] for step in report["all"]["steps"].values()] == [2, 2, 1]
    assert (report["bm25_easy"], report["bm25_hard"]) == (report["2"], report["3"])
    each = list(map(json.loads, (tmp_path / "each.jsonl").read_text().splitlines()))
    assert [[step["rank"] for step in row["steps"]] for row in each] == [[3, 1], [None, 2, 1]]
    assert [pick(row, "bm25_easy", "f1") for row in each] == [[True, 40], [False, 0]]


def forms(questions, passages):
    found = [[passages[title] for title in titles] for titles in RANKINGS]
    ids, texts = ([[getattr(item, name) for item in row] for row in found] for name in ("id", "text"))
    names, asked = ["qa", "qb"], [question.question for question in questions]

    def table(**columns):
        return [dict(zip(columns, cells, strict=True)) for cells in zip(*columns.values(), strict=True)]

    scored = [dict(zip(row[::-1], [-1.5, 2, 10], strict=True)) for row in ids]
    long = [(name, *hit) for name, row in zip(names, scored, strict=True) for hit in row.items()]
    nodes = [[(SimpleNamespace(page_content=text), 0.5) for text in row] for row in texts]
    return {
        "ragas.jsonl": table(user_input=asked, retrieved_contexts=texts, reference=["x", "y"]),
        "ragas.parquet": table(user_input=asked, retrieved_context_ids=ids, retrieved_contexts=texts),
        "deepeval.json": table(input=[text.upper() for text in asked], retrievalContext=texts),
        "beir.json": dict(zip(names, scored, strict=True)),
        "lists.json": dict(zip(asked, texts, strict=True)),
        "hits.jsonl": table(qid=names, retrieved=[[{"id": name, "score": 1} for name in row] for row in ids]),
        "long.jsonl": [{"query_id": name, "doc_id": hit, "score": score} for name, hit, score in long],
        "python.csv": f'Question ID;Retrieved IDs\nqa;"{ids[0]}"\nqb;"{",".join(ids[1])}"\n',
        "bars.csv": "input,retrieval_context\n"
        + "".join(f'{text},"{"|".join(row)}"\n' for text, row in zip(asked, texts, strict=True)),
        "objects": [SimpleNamespace(**row) for row in table(input=asked, retrieval_context=nodes)],
        "passages": dict(zip(names, found, strict=True)),
    }


def test_every_form_of_results_gives_the_same_scores(
    saved, questions, passages, tmp_path, write_rows, caplog
):
    for name, results in forms(questions, passages).items():
        path = tmp_path / name
        if path.suffix == ".jsonl":
            write_rows(path, results)
        elif path.suffix == ".parquet":
            pyarrow.parquet.write_table(pyarrow.Table.from_pylist(results), path)
        elif path.suffix:
            path.write_text(results if isinstance(results, str) else json.dumps(results), encoding="utf-8")
        scores = hopsmith.evaluate(saved, results=path if path.suffix else results, k=[1, 2, 3])["all"]
        assert pick(scores, "recall@1", "recall@2", "recall@3") == [41.67, 58.33, 83.33], name
        assert "em" not in scores
    assert not caplog.text


def test_a_question_with_no_result_is_a_miss(saved, rows, caplog):
    scores = hopsmith.evaluate(saved, results=[rows[0], {"id": "7", "response": "x"}])["all"]
    assert pick(scores, "missing", "recall@10", "contains") == [1, 50, 50]
    assert "no result, which count as misses: 1 of 2" in caplog.text
    assert "looks like a row number" in caplog.text


def test_the_right_answer_is_never_taken_for_a_response(saved, questions):
    results = [{"id": "qa", "answer": "OI", "response": ""}, {"id": "qb", "response": 1871.0}]
    scores = hopsmith.evaluate(saved, results=results)["all"]
    assert scores["em"] == 50
    assert "recall@1" not in scores
    for itself in (saved, questions):
        with pytest.raises(hopsmith.InputError, match="nothing to score"):
            hopsmith.evaluate(saved, results=itself)


def test_reviews_are_respected(saved, rows, questions, caplog):
    decisions = [
        Decision(id="qa", state="rejected"),
        Decision(id="qb", state="accepted", question="Who left?", answer="Anselm Rooke"),
    ]
    decisions_path(saved).write_text("".join(f"{item.model_dump_json()}\n" for item in decisions))
    assert pick(hopsmith.evaluate(saved, results=rows)["all"], "n", "em") == [1, 100]
    assert not caplog.text
    assert hopsmith.evaluate(saved, results={"Who left?": "1871"})["all"]["em"] == 0
    with pytest.raises(hopsmith.InputError, match="review reworded"):
        hopsmith.evaluate(saved, results={questions[1].question: {"response": "1871"}})


def test_changed_documents_are_said_and_corpus_stands_in(tmp_path, save, questions, demo, rows, caplog):
    path = save(tmp_path / "set.jsonl", questions, shutil.copytree(demo, tmp_path / "docs"))
    (tmp_path / "docs/new.md").write_text("Anselm Rooke emigrated in 1871.")
    report = hopsmith.evaluate(path, results=rows)
    assert list(report) == ["all", "2", "3"]
    assert report["all"]["recall@5"] == 83.33
    assert "moved or changed" in caplog.text
    assert "Only the set's own passages are known" in caplog.text
    [new] = hopsmith.read_collection(tmp_path / "docs/new.md")
    rows[1]["retrieved_ids"].append(new.id)
    assert hopsmith.evaluate(path, results=rows, corpus=tmp_path / "docs")["all"]["chain_recall@5"] == 100


def test_the_ids_of_a_users_own_chunks_count_also_for_a_repeated_one(saved, passages):
    texts = [passages["Corrow Bridge"].text] * 2 + ["Tarnmouth. She studied at the Okeley Institute."]
    chunks = [{"id": at, "text": text} for at, text in enumerate(texts)]
    assert hopsmith.evaluate(saved, results={"qa": [1, 2]}, corpus=chunks)["2"]["chain_recall@2"] == 100


@pytest.mark.parametrize(
    ("results", "message"),
    [
        ({"qa": ["places/corrow-bridge.md"]}, "names a file"),
        ({"qa": [0, 1]}, "row numbers or your own chunks' ids"),
        ({"qa": ["0123456789abcdef"]}, "may have changed"),
        ([{"id": "qa", "retrieved_ids": ["Corrow Bridge is a suspension bridge."]}], "looks like a text"),
        ({"other": {"a": 1}}, "another set"),
        ({"qa": {"a": "high"}}, "'qa': a: Input should be a valid number"),
        ({"qa": {"a", "b"}}, "no order"),
        ([{"id": "qa", "response": "a"}] * 2, r"results\[1\]: a second result"),
        ([{"id": "qa", "response": ["a"]}], "an answer must be text"),
        ([{"id": "qa", "ids": ["a"], "texts": ["b", "c"]}], "1 ids and 2 texts"),
        ([{"id": "qa", "retrieved": [{"body": "a"}]}], "needs a field named id or text"),
        ([{"prompt": "Who?", "response": "a"}], "this one has prompt, response"),
        ([{"id": "qa", "found": ["a"]}], "needs retrieved_ids"),
        ([{"id": "qa", "contexts": "['a"}], "list of passages is broken"),
        ([], "nothing to score"),
    ],
)
def test_bad_results_get_their_cause(saved, results, message):
    with pytest.raises(hopsmith.InputError, match=message):
        hopsmith.evaluate(saved, results=results)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("", "add --results FILE"),
        ("-k 3", "Give its results"),
        ("--results r.jsonl -k 0", "at least 1"),
        ("--results r.jsonl -k x", "-k takes numbers"),
        ("--results r.jsonl -o r.jsonl", "both an input and the output"),
        ("--results r.jsonl -o set.jsonl.run", "both an input and the output"),
    ],
)
def test_bad_usage(cli, saved, options, message):
    result = cli("evaluate", saved.name, *options.split(), cwd=saved.parent)
    assert (result.returncode, result.stdout) == (2, "")
    assert message in result.stderr


def test_the_command_prints_the_manuals_table_with_no_model_or_extra(saved, rows, write_rows, root):
    command = [
        sys.executable,
        "-X",
        "importtime",
        "-m",
        "hopsmith",
        "evaluate",
        saved,
        "-k",
        "2,5",
        "--results",
    ]
    path = write_rows(saved.with_name("r.jsonl"), rows)
    result = subprocess.run([*command, path], capture_output=True, text=True, check=True)
    assert f"```text\n{result.stdout}```" in (root / "docs/scoring.md").read_text(encoding="utf-8")
    assert not re.search(r"\| +(torch|transformers|pycocoevalcap)$", result.stderr, re.MULTILINE)


def test_the_example_scores_bm25(root, questions):
    report = runpy.run_path(str(root / "examples/score_bm25.py"))["score"](questions)
    assert report["2"]["chain_recall@5"] == 100
    assert report["3"]["steps"]["3"]["recall@2"] == 100
