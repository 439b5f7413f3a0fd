import shutil
from dataclasses import replace
from typing import get_args

import pytest

from hopsmith import InputError, NothingProducedError, QuestionSet, export
from hopsmith.decisions import decisions_path
from hopsmith.exports import Format, beir, ragas

FORMATS = get_args(Format)


def contents(folder):
    return {path.relative_to(folder): path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def text_of(path):
    return b"".join(filter(None, contents(path).values())) if path.is_dir() else path.read_bytes()


@pytest.mark.parametrize("to", FORMATS)
def test_questions_in_python_give_what_their_file_gives(to, saved, questions, chunks, tmp_path):
    assert export(saved, tmp_path / "a", to=to) == 2
    assert export(QuestionSet(tuple(questions), {}), str(tmp_path / "b"), to=to, corpus=chunks) == 2
    assert sorted(text_of(tmp_path / "a").splitlines()) == sorted(text_of(tmp_path / "b").splitlines())


@pytest.mark.parametrize("to", FORMATS)
def test_a_review_is_respected(to, saved, write_rows, tmp_path):
    edit = {
        "id": "two",
        "state": "accepted",
        "question": "Which school had the designer?",
        "answer": "Okeleys",
    }
    write_rows(decisions_path(saved), [edit, {"id": "three", "state": "rejected"}])
    assert export(saved, tmp_path / "out", to=to) == 1
    text = text_of(tmp_path / "out")
    assert b"Which school had the designer?" in text
    assert b"Okeleys" in text
    assert b"landmark of Ambersley" not in text


def test_nothing_is_written_when_all_are_rejected(saved, write_rows, tmp_path):
    write_rows(decisions_path(saved), [{"id": name, "state": "rejected"} for name in ("two", "three")])
    with pytest.raises(NothingProducedError, match="every question was rejected"):
        export(saved, tmp_path / "out", to="csv")
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("to", "output", "message"),
    [
        ("ragas", "set.jsonl", "both an input and the output"),
        ("ragas", "link", "both an input and the output"),
        ("ragas", "set.jsonl.run", "belongs to the set"),
        ("ragas", "set.jsonl.review", "belongs to the set"),
        ("beir", "set.jsonl.review", "belongs to the set"),
        ("ragas", "docs/chunks.jsonl", "one of the documents"),
        ("ragas", "scifact", "not a regular file"),
        ("ragas", "nowhere/out", "cannot be written"),
        ("ragas", "x" * 300, "cannot be written"),
        ("beir", "x" * 300, "cannot be written"),
        ("beir", "nowhere/out", "cannot be written"),
        ("beir", "docs/chunks.jsonl", "is a file"),
        ("beir", "docs", "one of the documents"),
        ("beir", "scifact", "qrels/train.tsv needs"),
        ("word", "out", "Choose one of ragas, deepeval"),
    ],
    ids=lambda value: value[:20],
)
def test_a_refused_export_changes_nothing(to, output, message, saved, chunks, tmp_path):
    (tmp_path / "link").symlink_to(saved)
    (tmp_path / "scifact/qrels").mkdir(parents=True)
    for name in ("docs/corpus.jsonl", "scifact/corpus.jsonl", "scifact/qrels/train.tsv"):
        shutil.copy(chunks, tmp_path / name)
    before = contents(tmp_path)
    with pytest.raises(InputError, match=message):
        export(saved, tmp_path / output, to=to, corpus=chunks.parent if to == "beir" else None)
    assert contents(tmp_path) == before


def test_questions_in_python_do_not_replace_their_set(saved, questions):
    with pytest.raises(InputError, match="is a question set"):
        export(questions, saved, to="ragas")


def test_one_question_is_taken_and_other_things_are_not(questions, tmp_path):
    assert export(questions[0], tmp_path / "out", to="anki") == 1
    for wrong in ([], [{"question": "Who?"}], None):
        with pytest.raises(InputError, match="export takes"):
            export(wrong, tmp_path / "out", to="anki")


@pytest.mark.parametrize(("to", "output"), [("ragas", "old/notes"), ("beir", "old"), ("beir", "new")])
def test_a_full_disk_leaves_what_was_there(to, output, saved, tmp_path, monkeypatch):
    def fill_up(rows):
        for row in rows:
            yield "{}\n"
            if "two" in row.values():
                raise OSError(28, "No space left on device")

    export(saved, tmp_path / "old", to="beir")
    (tmp_path / "old/notes").write_text("precious")
    before = contents(tmp_path)
    monkeypatch.setattr({"beir": beir, "ragas": ragas}[to], "json_lines", fill_up)
    with pytest.raises(InputError, match="No space left"):
        export(saved, tmp_path / output, to=to)
    assert contents(tmp_path) == before


def test_beir_leaves_the_folders_other_files(saved, questions, chunks, tmp_path, load):
    export(saved, tmp_path / "out", to="beir")
    (tmp_path / "out/qrels/notes.txt").write_text("precious")
    export(questions[:1], tmp_path / "out", to="beir", corpus=chunks)
    assert (tmp_path / "out/qrels/notes.txt").read_text() == "precious"
    assert [row["_id"] for row in load(tmp_path / "out/queries.jsonl")] == ["two"]


@pytest.mark.parametrize("change", ["edited", "emptied", "removed"])
def test_beir_asks_for_the_corpus_when_the_documents_changed(change, saved, chunks, tmp_path):
    chunks.write_text(chunks.read_text().replace("sugar", "cane") if change == "edited" else "")
    if change == "removed":
        shutil.rmtree(chunks.parent)
    with pytest.raises(InputError, match="--corpus"):
        export(saved, tmp_path / "out", to="beir")
    assert not (tmp_path / "out").exists()


def test_beir_completes_a_corpus_and_tells_repeated_ids_apart(questions, tmp_path, load):
    school, designer = (step.passage for step in questions[0].steps)
    other = {"id": "7", "text": "Rum is made from sugar."}
    with pytest.raises(InputError, match="none of the set's passages"):
        export(questions[0], tmp_path / "out", to="beir", corpus=[other])
    export(questions[0], tmp_path / "out", to="beir", corpus=[other, replace(school, title="Renamed")])
    corpus = {row["_id"]: row["text"] for row in load(tmp_path / "out/corpus.jsonl")}
    assert corpus == {"7": other["text"], "7 (2)": school.text, "bridge": designer.text}
    qrels = (tmp_path / "out/qrels/test.tsv").read_text()
    assert qrels == "query-id\tcorpus-id\tscore\ntwo\t7 (2)\t1\ntwo\tbridge\t1\n"


def test_the_command(cli, saved, tmp_path, load):
    result = cli("export", saved, "--to", "beir", "-o", "out", "--corpus", "docs", cwd=tmp_path)
    assert (result.returncode, result.stdout, result.stderr) == (0, "", "Questions exported to out: 2.\n")
    assert load(tmp_path / "out/corpus.jsonl")[0]["metadata"] == {"shelf": "town"}
    result = cli("export", saved, "--to", "word", "-o", "out", cwd=tmp_path)
    assert result.returncode == 2
    assert "moodle" in result.stderr
