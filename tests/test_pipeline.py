import json
import shutil
from collections import Counter

import pytest

import hopsmith
from hopsmith import Passage
from hopsmith.text.words import mentions


@pytest.fixture(scope="module")
def rows(demo, tmp_path_factory):
    path = tmp_path_factory.mktemp("set") / "set.jsonl"
    questions = hopsmith.generate(demo, path, n=5, hops=[2, 3])
    rows = [json.loads(line) for line in path.read_text().splitlines()]
    assert [row["id"] for row in rows] == [question.id for question in questions]
    return rows


def test_the_count_is_shared_between_hop_counts(rows):
    assert [row["hops"] for row in rows] == [2, 3, 2, 3, 2]
    assert len({row["question"] for row in rows}) == len({row["id"] for row in rows}) == 5


def test_without_checks_every_hop_count_gets_its_turn(demo):
    questions = hopsmith.generate(demo, n=3, hops=[2, 4], checks=False)
    assert [question.hops for question in questions] == [2, 4, 2]
    assert not any(step.scores for question in questions for step in question.steps)


def test_records_keep_their_promises(rows, demo):
    for row in rows:
        steps = row["steps"]
        assert (row["format"], row["question"], row["hops"]) == (1, steps[-1]["question"], len(steps))
        assert len({step["question"] for step in steps}) == len(steps)
        assert not mentions(row["question"], row["answer"])
        assert any(
            row["answer"] in steps[0]["passage"]["text"][start:end] for start, end in steps[0]["evidence"]
        )
        assert [step["sub_answer"] for step in steps] == [
            row["answer"],
            *(s["bridges"][0] for s in steps[:-1]),
        ]
        assert all(step["sub_question"].endswith("?") and step["scores"]["support"] > 0.5 for step in steps)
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
    smaller = hopsmith.generate(tmp_path, n=2, hops=[3, 2])
    assert [question.id for question in smaller] == [row["id"] for row in rows[:2]]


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


def test_refused_candidates_are_saved_with_their_reasons(demo, tmp_path):
    documents = [demo / "people/tobias-quill.md", demo / "works/the-salt-ledger.md"]
    questions = hopsmith.generate(documents, refused=tmp_path / "refused.jsonl")
    rows = [json.loads(line) for line in (tmp_path / "refused.jsonl").read_text().splitlines()]
    assert Counter(row["reasons"][0] for row in rows) == questions.refused != {}


def test_unlinked_documents_give_a_reason_and_no_file(tmp_path):
    passages = [
        Passage(text="Petrel is a sailing ship."),
        Passage(text="Tarn is a village with 400 residents."),
    ]
    with pytest.raises(hopsmith.NothingProducedError, match="Add documents"):
        hopsmith.generate(passages, tmp_path / "set.jsonl")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("model", ["e2eqr", "nene"])
@pytest.mark.parametrize("hops", [1, 2, 3])
def test_ask_finds_the_documents_that_matter(demo, model, hops):
    question = hopsmith.ask(demo, answer="Port Ansgar", hops=hops, model=model)
    titles = ["Anselm Rooke", "Fennick Shipyards", "Skerry Light"]
    assert [step.passage.title for step in question.steps] == titles[:hops]
    assert question.answer == "Port Ansgar"
    assert question.steps[-1].passage.title in question.question


def test_the_order_of_the_documents_does_not_change_nenes_question(demo):
    files = sorted(demo.rglob("*.md"))
    assert (
        len({hopsmith.ask(paths, answer="Port Ansgar", model="nene").id for paths in (files, files[::-1])})
        == 1
    )


def test_a_description_may_reuse_a_word_of_the_question():
    films = [
        Passage(title="Tideline", text="Tideline is a war film written and directed by Odile Brask."),
        Passage(title="Petrel", text="Petrel is a comedy directed by Odile Brask."),
    ]
    assert "Petrel" in hopsmith.ask(films, answer="Tideline").question


def test_ask_invents_nothing(demo):
    with pytest.raises(hopsmith.NothingProducedError, match="No passage holds"):
        hopsmith.ask(demo, answer="Atlantis")
