from pathlib import Path

import pytest

from hopsmith.models.prompts import step_prompts
from hopsmith.training.recipe import Source
from hopsmith.training.samples import read_samples

ROW = {
    "id": "a",
    "question": "Where did the designer of Corrow Bridge study?",
    "answer": "Okeley",
    "documents": [
        {"text": "Corrow Bridge was designed by Ilse Varn."},
        {"title": "Ilse Varn", "text": "She studied at Okeley."},
    ],
}
LADDER = [{"document": 1, "question": "Where did Ilse Varn study?"}, {"document": 0, "bridge": "Ilse Varn"}]


def test_labels_and_arrangement_give_the_same_prompts(tmp_path, write_rows):
    path = str(write_rows(tmp_path / "rows.jsonl", [ROW, ROW | {"id": "b"}]))
    ladders = str(write_rows(tmp_path / "ladders.jsonl", [{"id": "a", "ladder": LADDER}]))
    arranged = read_samples(Source(path=path), Path, seed=0)[0].labelled
    labelled = read_samples(Source(path=path, ladders=ladders, labels="ladder"), Path, seed=0)[0].labelled
    [final] = (sample.labelled for sample in read_samples(Source(path=path, ladders=ladders), Path, seed=0))
    assert step_prompts(arranged.chain) == step_prompts(labelled.chain)
    assert step_prompts(labelled.chain) == [
        "Answer: Okeley | Name: Ilse Varn | Ilse Varn: She studied at [ Okeley ].",
        "Replace: Ilse Varn | Corrow Bridge was designed by [ Ilse Varn ].",
    ]
    assert labelled.questions == ("Where did Ilse Varn study?", ROW["question"])
    assert arranged.questions == final.questions == (ROW["question"],)


def test_a_question_that_names_something_unseen_is_left_out(tmp_path, write_rows):
    path = str(
        write_rows(
            tmp_path / "rows.jsonl", [ROW | {"question": "Where did the builder of Skerry Light study?"}]
        )
    )
    assert read_samples(Source(path=path), Path, seed=0) == []
    assert len(read_samples(Source(path=path, grounded=False), Path, seed=0)) == 1


def test_a_source_skips_what_another_takes(tmp_path, write_rows):
    path = str(write_rows(tmp_path / "rows.jsonl", [ROW | {"id": number} for number in range(9)]))
    whole, first, second = (
        [sample.key for sample in read_samples(Source(path=path, **settings), Path, seed=0)]
        for settings in ({"limit": 7}, {"limit": 3}, {"skip": 3, "limit": 4})
    )
    assert first + second == whole


def units_of(path, **settings):
    samples = read_samples(Source(path=str(path), **settings), Path, seed=0, with_units=True)
    labelled = min(samples, key=lambda sample: sample.key).labelled
    return [{unit.text for unit in units} for units in (labelled.essential, labelled.non_essential)]


DESIGNED, STUDIED, RUM = "Corrow Bridge was designed by Ilse Varn.", "She studied at Okeley.", "Rum is dark."


@pytest.mark.parametrize(
    ("context", "others"), [("facts", set()), ("paragraphs", {"It is red."}), ("all", {"It is red.", RUM})]
)
def test_supporting_facts_are_the_essential_units(tmp_path, write_rows, context, others):
    row = {
        "question": ROW["question"],
        "answer": "Okeley",
        "context": [
            ["Rum", [RUM]],
            ["Corrow Bridge", ["It is red.", f" {DESIGNED}"]],
            ["Ilse Varn", [STUDIED]],
        ],
        "supporting_facts": [["Ilse Varn", 0], ["Corrow Bridge", 1]],
    }
    assert units_of(write_rows(tmp_path / "rows.jsonl", [row]), context=context) == [
        {DESIGNED, STUDIED},
        others,
    ]


def test_without_sentence_labels_the_answer_and_bridge_mark_the_essential_units(tmp_path, write_rows):
    row = ROW | {"documents": [{"text": f"Fog is common. {DESIGNED}"}, ROW["documents"][1]]}
    assert units_of(write_rows(tmp_path / "rows.jsonl", [row])) == [{DESIGNED, STUDIED}, {"Fog is common."}]


def test_an_example_borrows_similar_sentences_that_lack_its_answer(tmp_path, write_rows):
    texts = [RUM, "Skerry Bridge was designed in 1900.", "Corrow Bridge was designed at Okeley."]
    other = {
        "id": "b",
        "question": "What is dark?",
        "answer": "Rum",
        "documents": [{"text": " ".join(texts)}],
    }
    path = write_rows(tmp_path / "rows.jsonl", [ROW, other])
    assert units_of(path, borrow=1) == [{DESIGNED, STUDIED}, {texts[1]}]
