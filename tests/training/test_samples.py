from pathlib import Path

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
    arranged = read_samples(Source(path=path), Path, seed=0)[0]
    [labelled] = read_samples(Source(path=path, ladders=ladders, labels="ladder"), Path, seed=0)
    [final] = read_samples(Source(path=path, ladders=ladders), Path, seed=0)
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
