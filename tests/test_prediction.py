import json

import pytest

import hopsmith

CONTEXT = [
    ["Rum", ["Rum is a dark spirit."]],
    ["Corrow Bridge", ["Corrow Bridge was designed by Ilse Varn."]],
    ["Ilse Varn", ["Ilse Varn is an engineer.", " She studied at Okeley."]],
]


def example(
    name, answer="Okeley", question="Where did the designer of Corrow Bridge study?", context=CONTEXT
):
    facts = [["Ilse Varn", 1], ["Corrow Bridge", 0]]
    return {
        "_id": name,
        "question": question,
        "answer": answer,
        "context": context,
        "supporting_facts": facts,
    }


@pytest.mark.parametrize("context", ["facts", "paragraphs", "all"])
def test_every_example_gets_a_row_in_order(tmp_path, write_rows, context):
    dataset = write_rows(
        tmp_path / "data.jsonl", [example("c"), example("a", "yes"), example("b", "Nowhere")]
    )
    hopsmith.predict(dataset, tmp_path / "out.jsonl", context=context)
    rows = [json.loads(line) for line in (tmp_path / "out.jsonl").read_text().splitlines()]
    assert [(row["id"], row["hops"], len(row["steps"])) for row in rows] == [
        ("c", 2, 2),
        ("a", 2, 1),
        ("b", 2, 1),
    ]
    assert all(row["question"] == row["steps"][-1]["question"] != "" for row in rows)
    assert rows[0]["reference"] == example("c")["question"]
    assert "Corrow Bridge" in rows[0]["question"]


def test_the_model_sees_neither_the_reference_nor_the_order(tmp_path, write_rows):
    rows = [example("a"), example("b", question="Who is Ilse Varn?", context=CONTEXT[::-1])]
    first, second = hopsmith.predict(write_rows(tmp_path / "data.jsonl", rows))
    assert first.ladder == second.ladder


def test_limit_and_sample(tmp_path, write_rows):
    dataset = write_rows(tmp_path / "data.jsonl", [example(number) for number in range(50)])
    assert [row.id for row in hopsmith.predict(dataset, limit=2)] == [0, 1]
    one, again, other = (
        [row.id for row in hopsmith.predict(dataset, sample=3, seed=seed)] for seed in (0, 0, 1)
    )
    assert one == again == sorted(one) != other
    assert len(one) == 3
