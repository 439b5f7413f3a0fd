from hopsmith.datasets.cases import Edit, faulty
from hopsmith.records import Example, Passage, Rung

PASSAGES = (
    Passage(title="Ilse Varn", text="She was born in 1850 and retired in 1920."),
    Passage(text="Corrow Bridge was designed by Ilse Varn."),
)
PART = Example(id="p", question="When was Ilse Varn born?", answer="1850", passages=PASSAGES[:1])
EXAMPLE = Example(
    id="a",
    question="When was the designer of Corrow Bridge born?",
    answer="1850",
    passages=PASSAGES,
    ladder=(Rung(0), Rung(1, "Ilse Varn")),
    parts=(PART,),
)
DONOR = Example(id="b", question="Who?", answer="Piet Piet", passages=())


def test_each_fault_changes_its_one_thing():
    cases = faulty(EXAMPLE, [DONOR], Edit(old="designer", new="painter", wrong_answer="1851"), seed=0)
    found = {kind: (case.question, case.answer, case.passages) for kind, case in cases.items()}
    question = EXAMPLE.question
    assert found == {
        "shortcut": (PART.question, "1850", PASSAGES),
        "swapped answer": (question, "1920", PASSAGES),
        "likely wrong answer": (question, "1851", PASSAGES),
        "swapped name or number": (question.replace("Corrow Bridge", "Ilse Varn"), "1850", PASSAGES),
        "edited fact": (question.replace("designer", "painter"), "1850", PASSAGES),
        "missing passage": (question, "1850", PASSAGES[:1]),
        "broken link": (
            question,
            "1850",
            (PASSAGES[0], Passage(text="Corrow Bridge was designed by Piet Piet.")),
        ),
    }
