"""HotpotQA and MuSiQue, and their distractors."""

from dataclasses import replace

import pytest

from hopsmith import Passage, export
from hopsmith.corpus.search import Index
from hopsmith.datasets.reading import read_examples
from hopsmith.training.recipe import Source
from hopsmith.training.samples import read_samples


@pytest.mark.parametrize(("to", "name"), [("hotpotqa", "out.json"), ("musique", "out.jsonl")])
def test_an_export_reads_back_for_training(to, name, saved, questions, tmp_path):
    export(saved, tmp_path / name, to=to)
    for example, question in zip(read_examples(tmp_path / name), questions, strict=True):
        assert (example.id, example.question, example.hops) == (question.id, question.question, question.hops)
        texts = {" ".join(step.passage.text.split()) for step in question.steps}
        assert {" ".join(passage.text.split()) for passage in example.passages} == texts
    samples = read_samples(Source(path=name), tmp_path.joinpath, seed=0, with_units=True)
    assert {
        sample.labelled.questions: [hop.target for hop in sample.labelled.chain] for sample in samples
    } == {(question.question,): [step.sub_answer for step in question.steps] for question in questions}


@pytest.mark.parametrize("to", ["hotpotqa", "musique"])
def test_distractors_look_alike_but_hold_no_answer_and_no_fact(to, saved, tmp_path, load):
    export(saved, tmp_path / "out", to=to)
    passages = load(tmp_path / "out")[0]["passages"]
    assert {item["id"] for item in passages} == {"7", "bridge", "town", "namesake", "other"}
    assert {"id": "7", "source": "file:///7.md", "metadata": '{"shelf": 7}'} in passages


def test_without_documents_distractors_are_the_sets_other_passages(questions, tmp_path, load):
    export(questions, tmp_path / "out", to="musique")
    assert {item["id"] for item in load(tmp_path / "out")[0]["passages"]} == {"7", "bridge", "town"}


@pytest.mark.parametrize(("to", "size"), [("hotpotqa", 10), ("musique", 20)])
def test_a_context_is_filled_and_shuffled(to, size, questions, tmp_path, load):
    corpus = [Passage(text=f"A designer went to study in town {number}.") for number in range(40)]
    many = [replace(questions[0], id=str(number)) for number in range(20)]
    export(many, tmp_path / "out", to=to, corpus=corpus)
    ids = [[item["id"] for item in row["passages"]] for row in load(tmp_path / "out")]
    assert {len(set(row)) for row in ids} == {size}
    assert len({row.index("7") for row in ids}) > 4


def test_a_search_for_fewer_passages_gives_the_first_of_more():
    index = Index([Passage(text=f"bridge {'red ' * (number % 3 == 0)}{number}") for number in range(30)])
    for count in (0, 1, 12):
        assert index.nearest("red bridge", count) == index.nearest("red bridge", 30)[:count]


def test_hotpotqa_names_the_evidence_under_titles_that_differ(saved, tmp_path, load):
    export(saved, tmp_path / "out", to="hotpotqa")
    row = load(tmp_path / "out")[1]
    context = dict(row["context"])
    assert {"Corrow Bridge", "Corrow Bridge (2)"} <= set(context)
    assert [context[title][at] for title, at in row["supporting_facts"]] == [
        "\n\nIts landmark is Corrow Bridge.",
        "Corrow Bridge was designed by Ilse Varn.",
        " She studied at the École Okeley.",
    ]


def test_musique_steps_run_towards_the_answer(saved, tmp_path, load):
    export(saved, tmp_path / "out", to="musique")
    row = load(tmp_path / "out")[1]
    assert (row["answer_aliases"], row["answerable"]) == (["the Poly"], True)
    assert [
        (step["question"], step["answer"], row["paragraphs"][step["paragraph_support_idx"]]["title"])
        for step in row["question_decomposition"]
    ] == [
        ("Who or what is the landmark of Ambersley?", "Corrow Bridge", "Ambersley"),
        ("Who or what is the designer of #1?", "Ilse Varn", "Corrow Bridge"),
        ("Where did #2 study?", "École Okeley", "Ilse Varn"),
    ]


@pytest.mark.parametrize(
    ("asked", "written"),
    [
        ("Where did ILSE VARN's #1 fan study?", "Where did #1's # 1 fan study?"),
        ("Where did Ilse Varney study?", "Where did Ilse Varney study? (about #1)"),
    ],
)
def test_musique_marks_only_bridges(asked, written, questions, tmp_path, load):
    first, second = questions[0].steps
    question = replace(questions[0], steps=(replace(first, sub_question=asked), second))
    export(question, tmp_path / "out", to="musique")
    assert load(tmp_path / "out")[0]["question_decomposition"][1]["question"] == written


def test_musique_keeps_two_bridges_of_one_passage(questions, tmp_path):
    first, second, third = questions[1].steps
    first = replace(
        first, bridges=("Ilse Varn", "Corrow Bridge"), sub_question="Where did Ilse Varn draw Corrow Bridge?"
    )
    question = replace(questions[1], steps=(first, replace(second, bridges=()), third))
    export(question, tmp_path / "out", to="musique")
    [example] = read_examples(tmp_path / "out")
    assert [(rung.bridge, rung.parent) for rung in example.ladder[1:]] == [
        ("Ilse Varn", 0),
        ("Corrow Bridge", 0),
    ]
