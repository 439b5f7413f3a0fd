import pytest

from hopsmith import Passage
from hopsmith.checks import first_fault
from hopsmith.records import Hop

CHAIN = (
    Hop(
        (Passage(title="Ilse Varn", text="She studied engineering at Okeley."),),
        "Okeley",
        "Okeley",
        ("Ilse Varn",),
    ),
    Hop((Passage(text="Corrow Bridge was designed by Ilse Varn."),), "Ilse Varn", "Ilse Varn"),
)
FIRST = "Where did Ilse Varn study engineering?"
GOOD = "Where did the designer of Corrow Bridge study engineering?"


@pytest.mark.parametrize(
    ("ladder", "fault"),
    [
        ((FIRST, GOOD), None),
        (("Did Ilse Varn study at OKELEY?", GOOD), "names the answer"),
        ((FIRST, "Where did Ilse Varn, designer of Corrow Bridge, study engineering?"), "names a bridge"),
        ((FIRST, "Where did Varn, designer of Corrow Bridge, study engineering?"), "names a bridge"),
        ((FIRST, "Where did the Okeleyan designer of Corrow Bridge study engineering?"), "names the answer"),
        ((FIRST, GOOD[:-1]), "not a question"),
        ((FIRST, "Where did the designer of this bridge study engineering?"), "does not stand alone"),
        (
            (FIRST, "Where did the Corrow Bridge designer of the Corrow Bridge study engineering?"),
            "repeats itself",
        ),
        (
            ("What did Ilse Varn study?", "What did the designer of Corrow Bridge study?"),
            "a reader finds another answer",
        ),
        (
            (FIRST, "Where did the bridge called Corrow study engineering?"),
            "a description does not lead to its bridge",
        ),
        ((FIRST, "Where did the designer of the bridge from Corrow to Corrow study?"), "repeats itself"),
        ((GOOD, GOOD), "a rung does not change"),
        (("Where did the woman study engineering?", GOOD), "the rung before does not name the bridge"),
        ((FIRST, "Who designed Corrow Bridge?"), "a rewrite loses the question"),
        ((FIRST, "Where did the designer study engineering?"), "a rewrite describes too little"),
        (
            (FIRST, "Where did the designer of Corrow Bridge study engineering in 1950?"),
            "invents a name or number",
        ),
    ],
)
def test_faults(ladder, fault):
    assert first_fault(CHAIN, ladder) == fault
