import pytest
from hypothesis import given
from hypothesis import strategies as st

from hopsmith.records import Passage, Step
from hopsmith.scoring.answers import answer_scores
from hopsmith.scoring.retrieval import Target


def find(step, *texts):
    return Target(step).find([Passage(text=text) if isinstance(text, str) else text for text in texts])


def step_of(text, question, answer, title=""):
    return Step(question, (), Passage(title=title, text=text), ((0, len(text)),), question, answer)


@pytest.mark.parametrize(
    ("texts", "rank"),
    [
        (["Other.", "CORROW  Bridge is a suspen-\nsion bridge\u00a0designed by Ilse Varnhagen"], 2),
        (
            ["**Corrow Bridge** is a _suspension_ bridge[^1] designed by [Ilse](a/b.md) Varnhagen."],
            1,
        ),
        (["<p>Corrow Bridge is a <a href='x'>suspension</a>&nbsp;bridge designed by Ilse Varnhagen.</p>"], 1),
        (
            ["Corrow Bridge is a suspension bri", "Other.", "dge designed by Ilse Varnhagen. It opened on 3"],
            3,
        ),
        (
            ["1. Corrow Bridge is a suspension bridge", "designed by Ilse Varnhagen.\n2. It opened on 3 May"],
            2,
        ),
        (["by Ilse Varnhagen.", "Corrow Bridge is", "a suspension bridge designed"], 3),
        (["Corrow Bridge is a suspension bridge designed by"], None),
        (["bridge designed by Ilse Varnhagen. It opened on 3 May 1968."], None),
        (["Corrow Bridge is a suspension bridge designed by", "Ilse Varnhagen is a civil engineer."], None),
        (["It opened on 3 May 1968. The bridge is 840 metres long."], None),
        (["Corrow Bridge is a suspension bridge designed by Ilse Varnhagenova."], None),
    ],
)
def test_evidence_is_found_however_it_is_cut_or_marked_up(questions, texts, rank):
    assert find(questions[0].steps[1], *texts) == (rank, "evidence" if rank else None)


@pytest.mark.parametrize(
    ("text", "rank"),
    [
        ("She studied at the Okeley Institute.", 1),
        ("born in Tarnmouth. She studied at the Okeley Institute.", 1),
        ("# Ilse Varnhagen\n\nEarly life. She studied at the Okeley Institute.", 1),
        ("Odile Brask is a film director. She studied at the Okeley Institute.", None),
        ("Ilse Varnhagen is a civil engineer who was born in Tarnmouth.", None),
    ],
)
def test_only_the_sentence_with_the_fact_is_needed_and_only_about_its_own_subject(questions, text, rank):
    assert find(questions[0].steps[0], text)[0] == rank


def test_a_tables_row_is_found_without_its_column_names():
    step = step_of("Ship: Tern; Built: 1910; Tons: 1.5.", "When was Tern built?", "1910")
    assert find(step, "| Ship | Built | Tons |\n|-|-|-|\n| Auk | 1900 | 2 |\n| Tern | 1910 | 1.5 |")[0] == 1
    assert find(step, "| Auk | 1900 | 2 |\n| Tern | 19", "10 | 1.5 |")[0] == 2
    assert find(step, "| Tern | 1911 | 1.5 |\n| Auk | 1910 | 2 |")[0] is None


@pytest.mark.parametrize(
    "text",
    [
        "Anselm Rooke founded Fennick Shipyards in 1880.",
        "Ships are built here. Fennick Shipyards was founded by **Anselm Rooke**.",
        "Anselm Rooke, a shipbuilder from abroad, was the founder of Fennick Shipyards.",
        Passage(title="Anselm Rooke (shipbuilder)", text="He founded Fennick Shipyards."),
    ],
)
def test_another_statement_of_the_fact_counts(questions, text):
    assert find(questions[1].steps[1], "Other.", text) == (2, "same fact")


@pytest.mark.parametrize(
    "text",
    [
        "Anselm Rooke visited Fennick Shipyards.",
        "See also: Anselm Rooke, Fennick Shipyards.",
        "Anselm Rooke founded a school. Fennick Shipyards paid for it.",
        "Anselm Rooke founded a school near Fennick Shipyards.",
        "Anselm Rooke never founded Fennick Shipyards.",
        "It is falsely said that Anselm Rooke founded Fennick Shipyards.",
        "Was Fennick Shipyards founded by Anselm Rooke?",
        "Fennick Shipyards was founded by Anselm Rooke's son.",
        "The son of Anselm Rooke founded Fennick Shipyards.",
        "Anselm Rooke founded the Fennick Shipyards Museum.",
        "Fennick Shipyards was founded before Anselm Rooke.",
        "Fennick Shipyards founded Anselm Rooke.",
        Passage(title="Tobias Quill", text="He founded Fennick Shipyards. Anselm Rooke helped."),
    ],
)
def test_a_passage_that_only_shares_the_names_does_not(questions, text):
    assert find(questions[1].steps[1], text) == (None, None)


def test_the_kind_of_thing_need_not_be_restated(questions):
    assert find(questions[1].steps[2], "Fennick Shipyards built the Skerry Light.") == (1, "same fact")


@given(data=st.data())
def test_any_cutting_of_the_passage_finds_the_step_once_all_pieces_are_in(questions, data):
    step = data.draw(st.sampled_from([step for question in questions for step in question.steps]))
    text = step.passage.text
    cuts = [0, *sorted(data.draw(st.sets(st.integers(1, len(text) - 1), max_size=4))), len(text)]
    pieces = data.draw(st.permutations([text[cuts[at] : cuts[at + 1]] for at in range(len(cuts) - 1)]))
    rank = find(step, *pieces)[0]
    assert rank
    assert find(step, "Nothing at all.", *pieces)[0] == rank + 1
    assert find(step, *pieces[: rank - 1])[0] is None


@given(st.text(), st.text(), st.text(), st.text())
def test_any_text_is_scored(text, question, answer, other):
    step = step_of(text, question, answer)
    assert find(step, other, step.passage)[0] in (1, 2)
    scores = answer_scores(other, [answer])
    assert scores["em"] <= min(scores["f1"], scores["contains"]) <= 1


@pytest.mark.parametrize(
    ("answer", "right", "scores"),
    [
        ("the OKELEY institute.", ["Okeley Institute"], (1, 1, 1)),
        ("OI", ["Okeley Institute", "OI"], (1, 1, 1)),
        ("Okeley", ["Okeley Institute"], (0, 2 / 3, 0)),
        ("At the Okeley Institute's annex", ["Okeley Institute"], (0, 1 / 3, 1)),
        ("It is 1200 dollars", ["$1,200"], (0, 0.4, 1)),
        ("It is 2,000 or 2.5", ["2"], (0, 0, 0)),
        ("oil", ["OI"], (0, 0, 0)),
        ("", ["The The"], (0, 0, 0)),
    ],
)
def test_answers(answer, right, scores):
    assert tuple(answer_scores(answer, right).values()) == pytest.approx(scores)
