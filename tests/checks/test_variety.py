import pytest

from hopsmith import Passage, Question, Step
from hopsmith.checks.variety import PER_BRIDGE, Accepted, answer_type


def question(first, answer, bridge="Tarn", last=""):
    steps = (
        Step(first, (bridge,), Passage(text=first), (), first, answer),
        Step(last or first, (), Passage(text=bridge), (), "", bridge),
    )
    return Question(first, answer, steps, "e2eqr")


@pytest.mark.parametrize(
    ("first", "answer", "expected"),
    [
        ("When was Tarn founded?", "3 May 1850", "date"),
        ("In what year was Tarn founded?", "1850", "date"),
        ("What does Tarn cost?", "$40", "number"),
        ("How many piers has Tarn?", "three", "number"),
        ("By whom was Tarn founded?", "Ilse Varn", "person"),
        ("In which county is Tarn?", "Brill", "place"),
        ("Which film did Tarn inspire?", "Tideline", "film"),
        ("What is the motto of Tarn?", "Hold Fast", "motto"),
    ],
)
def test_answer_types(first, answer, expected):
    assert answer_type(question(first, answer)) == expected


def test_a_near_duplicate_is_refused():
    accepted = Accepted()
    accepted.add(question("Who led Tarn?", "Ilse", last="Who led the oldest fishing port of Veldmark?"))
    again = question("Who led Brill?", "Ilse", "Brill", "Who first led the oldest fishing port of Veldmark?")
    assert accepted.find_fault(again) == "repeats another question"


def test_a_bridge_has_a_limit():
    accepted, faults = Accepted(), []
    for number in range(PER_BRIDGE + 1):
        new = question(f"Who built pier {number} of Tarn?", f"Builder {number}")
        faults.append(accepted.find_fault(new))
        accepted.add(new)
    assert faults == [None] * PER_BRIDGE + ["its bridge has enough questions"]


def test_no_type_passes_two_fifths_of_a_set():
    accepted, types = Accepted(), []
    for number in range(60):
        offered = [("When did", "1850")] * 3 + [(f"Which kind{number} did", "Petrel")]
        for at, (opening, answer) in enumerate(offered):
            new = question(f"{opening} Pier {number} open?", answer, f"Pier {number} {at}")
            if not accepted.can_wait(new):
                accepted.add(new)
                types.append(answer_type(new))
    assert all(types[:size].count("date") <= 0.4 * size for size in range(5, len(types)))
    assert types.count("date") > 0.35 * len(types)
