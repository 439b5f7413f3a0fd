import json

import pytest

from hopsmith.corpus.collection import read_collection
from hopsmith.journal import Journal, Origin, content_digest
from hopsmith.records import Question, Step

CHUNKS = [
    (7, "Ilse Varn", "Ilse Varn was an engineer. She studied at the École Okeley. She liked tea | coffee."),
    ("bridge", "Corrow Bridge", "Corrow Bridge was designed by Ilse Varn. It is red."),
    ("town", "Ambersley", "Ambersley is a town.\n\nIts landmark is Corrow Bridge."),
    ("namesake", "Corrow Bridge", "A study of its paint was made in a storm."),
    ("other", "Tobias Quill", "Tobias Quill, a designer, went to study in Port Ansgar."),
    ("answer", "Schools", "Many a designer went to study at the Ecole Okeley."),
    ("alias", "Colleges", "The Poly is a place to study bridges."),
    ("restated", "Works", "The best work of Ilse Varn is the one at Corrow."),
    ("surname", "Spans", "Varn drew Corrow Bridge."),
    ("unrelated", "Rum", "Rum is made from sugar."),
]


@pytest.fixture
def chunks(tmp_path, write_rows):
    (tmp_path / "docs").mkdir()
    rows = [
        {
            "id": name,
            "title": title,
            "text": text,
            "source": f"file:///{name}.md",
            "metadata": {"shelf": name},
        }
        for name, title, text in CHUNKS
    ]
    return write_rows(tmp_path / "docs/chunks.jsonl", rows)


@pytest.fixture
def questions(chunks):
    """One of two hops, and one of three that grew from it."""
    passages = {passage.id: passage for passage in read_collection(chunks)}
    first, answer = "Where did Ilse Varn study?", "École Okeley"
    school = Step(first, ("Ilse Varn",), passages[7], ((27, 59),), first, answer)
    designer = Step(
        "Where did the designer of Corrow Bridge study?",
        ("Corrow Bridge",),
        passages["bridge"],
        ((0, 40),),
        "Who or what is the designer of Corrow Bridge?",
        "Ilse Varn",
    )
    landmark = Step(
        "Where did the designer of the landmark of Ambersley study?",
        (),
        passages["town"],
        ((22, 52),),
        "Who or what is the landmark of Ambersley?",
        "Corrow Bridge",
    )
    return [
        Question("two", answer, (school, designer), "e2eqr", ("the Poly",)),
        Question("three", answer, (school, designer, landmark), "e2eqr", ("the Poly",)),
    ]


@pytest.fixture
def saved(tmp_path, chunks, questions):
    """The set's file, with the journal that names its documents."""
    path = tmp_path / "set.jsonl"
    origin = Origin(settings={"documents": content_digest(read_collection(chunks))}, paths=[chunks.parent])
    list(Journal(path, origin, overwrite=False).saving(questions))
    return path


@pytest.fixture(scope="session")
def load():
    """The rows of a JSON array or of JSON Lines, which must be ASCII and hold no NaN."""

    def rows(path):
        text = path.read_text(encoding="ascii")
        whole = text if text.startswith("[") else f"[{','.join(text.splitlines())}]"
        return json.loads(whole, parse_constant=pytest.fail)

    return rows
