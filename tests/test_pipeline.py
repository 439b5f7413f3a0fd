import json
import shutil

import pytest

import hopsmith
from hopsmith import Passage
from hopsmith.text.words import mentions


@pytest.fixture(scope="module")
def rows(demo, tmp_path_factory):
    path = tmp_path_factory.mktemp("set") / "set.jsonl"
    questions = hopsmith.generate(demo, path, n=8, hops=[2, 3, 4])
    rows = [json.loads(line) for line in path.read_text().splitlines()]
    assert [row["id"] for row in rows] == [question.id for question in questions]
    return rows


def test_the_count_is_shared_between_hop_counts(rows):
    assert [row["hops"] for row in rows] == [2, 3, 4, 2, 3, 4, 2, 3]
    assert len({row["question"] for row in rows}) == len({row["id"] for row in rows}) == 8


def test_records_keep_their_promises(rows, demo):
    for row in rows:
        steps = row["steps"]
        assert (row["format"], row["question"], row["hops"]) == (1, steps[-1]["question"], len(steps))
        assert len({step["question"] for step in steps}) == len(steps)
        assert not mentions(row["question"], row["answer"])
        assert any(
            row["answer"] in steps[0]["passage"]["text"][start:end] for start, end in steps[0]["evidence"]
        )
        assert [bool(step["bridges"]) for step in steps] == [True] * (len(steps) - 1) + [False]
        for step in steps:
            passage = step["passage"]
            assert (demo / passage["source"]).read_text("utf-8").splitlines()[passage["line"] - 1] == passage[
                "text"
            ]
            assert all(0 <= start < end <= len(passage["text"]) for start, end in step["evidence"])
            for bridge in step["bridges"]:
                assert bridge in passage["text"] or bridge in passage["title"]
                assert not mentions(row["question"], bridge)


def test_a_smaller_set_from_renamed_files_is_the_start_of_the_larger(rows, demo, tmp_path):
    for number, path in enumerate(sorted(demo.rglob("*.md"), reverse=True)):
        shutil.copy(path, tmp_path / f"{number}.md")
    smaller = hopsmith.generate(tmp_path, n=4, hops=[4, 2, 3])
    assert [question.id for question in smaller] == [row["id"] for row in rows[:4]]


def test_fewer_questions_than_asked_are_explained(demo, caplog):
    questions = hopsmith.generate(
        [demo / "people/tobias-quill.md", demo / "works/the-salt-ledger.md"], n=10**12
    )
    assert 0 < len(questions) < 40
    assert f"Only {len(questions)} of {10**12}" in caplog.text


def test_a_set_grows_but_is_never_lost(demo, tmp_path):
    documents, path = (
        [demo / "people/ilse-varnhagen.md", demo / "places/corrow-bridge.md"],
        tmp_path / "set.jsonl",
    )
    hopsmith.generate(documents, path, n=1)
    first = path.read_text()
    hopsmith.generate(documents, path, n=2)
    both = path.read_text()
    assert both.startswith(first) and both != first
    with pytest.raises(hopsmith.InputError, match="--overwrite"):
        hopsmith.generate(documents, path, n=1)
    path.write_text(both.replace("?", "? Edited"))
    with pytest.raises(hopsmith.InputError, match="--overwrite"):
        hopsmith.generate(documents, path, n=2)
    assert "Edited" in path.read_text()
    hopsmith.generate(documents, path, n=1, overwrite=True)
    assert path.read_text() == first


def test_unlinked_documents_give_a_reason_and_no_file(tmp_path):
    passages = [
        Passage(text="Petrel is a sailing ship."),
        Passage(text="Tarn is a village with 400 residents."),
    ]
    with pytest.raises(hopsmith.NothingProducedError, match="Add documents"):
        hopsmith.generate(passages, tmp_path / "set.jsonl")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("hops", [1, 2, 3])
def test_ask_finds_the_documents_that_matter(demo, hops):
    question = hopsmith.ask(demo, answer="Okeley Institute", hops=hops)
    assert [step.passage.title for step in question.steps] == [
        "Ilse Varnhagen",
        "Corrow Bridge",
        "Ambersley",
    ][:hops]
    assert question.answer == "Okeley Institute"
    assert question.steps[-1].passage.title in question.question


def test_a_description_may_reuse_a_word_of_the_question():
    films = [
        Passage(title="Tideline", text="Tideline is a war film written and directed by Odile Brask."),
        Passage(title="Petrel", text="Petrel is a comedy directed by Odile Brask."),
    ]
    assert "Petrel" in hopsmith.ask(films, answer="Tideline").question


def test_ask_invents_nothing(demo):
    with pytest.raises(hopsmith.NothingProducedError, match="No passage holds"):
        hopsmith.ask(demo, answer="Atlantis")
