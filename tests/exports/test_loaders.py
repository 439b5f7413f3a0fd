"""Ragas, DeepEval, BEIR and datasets read our files with their own code, and `check` reads theirs."""

import json
import os
import runpy
import subprocess
from pathlib import Path

import pytest

from hopsmith import Passage, Question, Step, export
from hopsmith.datasets.claims import QUESTION_FIELDS, read_claim
from hopsmith.rows import read_rows

QUIET = {
    "RAGAS_DO_NOT_TRACK": "true",
    "DEEPEVAL_TELEMETRY_OPT_OUT": "1",
    "DEEPEVAL_UPDATE_WARNING_OPT_IN": "0",
    "DEEPEVAL_DISABLE_DOTENV": "1",
    "ERROR_REPORTING": "0",
    "LANGSMITH_TRACING": "false",
    "HF_HUB_DISABLE_TELEMETRY": "1",
    "HF_HUB_OFFLINE": "1",
    "HF_DATASETS_OFFLINE": "1",
}
CLAIMS = [
    [
        "Where did Ilse's teacher study?",
        "École",
        ['She said "no", twice.\nIt\'s at the École.', "A \\ b; c."],
    ],
    ["When, and where?", "1871", ['["Tern"] is a list.', "It was built in 1871."]],
    ["Who leads the team?", "Kato", ["Name | Role\n--- | ---\nKato | lead", "[1] The team is small."]],
]
SCHOOL = Passage(id=7, source="a.md", title="Ilse", text="Ilse studied at École | Okeley.", metadata={"n": 1})
BRIDGE = Passage(id='b\t"1"', title="Corrow", text="Ilse designed it. It is red.", metadata={"n": ["x"]})
OTHER = Passage(id="c", text="A designer may study anywhere.")
ASKED = "Where did the designer of Corrow study?"
STEPS = (
    Step("Where did Ilse study?", ("Ilse",), SCHOOL, ((0, 31),), "Where did Ilse study?", "École"),
    Step(ASKED, (), BRIDGE, ((0, 17),), "Who is the designer of Corrow?", "Ilse"),
)


@pytest.fixture(scope="module")
def folder(root, tmp_path_factory):
    dev = runpy.run_path(str(root / "dev.py"))
    python = dev["LOADERS"] / dev["PYTHON"]
    if not python.exists():
        pytest.skip("`python3 dev.py test` installs the other tools")
    folder = tmp_path_factory.mktemp("loaders")
    for name in ("ragas.jsonl", "deepeval.json", "beir", "hotpotqa.json", "musique.jsonl", "csv.csv"):
        question = Question("q", "École", STEPS, "e2eqr")
        export(question, folder / name, to=Path(name).stem, corpus=[SCHOOL, BRIDGE, OTHER])
    (folder / "claims.json").write_text(json.dumps(CLAIMS))
    environment = os.environ | QUIET | {"HF_HOME": str(folder / "cache"), "PYTHONPATH": "", "PYTHONUTF8": "1"}
    script = Path(__file__).with_name("other_tools.py")
    result = subprocess.run([python, script], cwd=folder, env=environment, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    return folder


@pytest.fixture(scope="module")
def loaded(folder):
    return json.loads((folder / "loaded.json").read_text())


def test_ragas(loaded):
    assert loaded["ragas"] == [
        {
            "user_input": ASKED,
            "reference": "École",
            "reference_contexts": [SCHOOL.text, BRIDGE.text],
            "reference_context_ids": [7, BRIDGE.id],
            "synthesizer_name": "hopsmith_2_hop",
        }
    ]


def test_deepeval(loaded):
    [golden] = loaded["deepeval"]
    assert (golden["input"], golden["expected_output"], golden["source_file"]) == (ASKED, "École", "a.md")
    assert golden["context"] == [SCHOOL.text, BRIDGE.text]
    steps = golden["additional_metadata"]["steps"]
    assert [(step["id"], step["metadata"]) for step in steps] == [(7, {"n": 1}), (BRIDGE.id, {"n": ["x"]})]


def test_beir(loaded):
    corpus, queries, qrels = loaded["beir"]
    assert corpus == {
        str(item.id): {"title": item.title, "text": item.text} for item in (SCHOOL, BRIDGE, OTHER)
    }
    assert (queries, qrels) == ({"q": ASKED}, {"q": {"7": 1, BRIDGE.id: 1}})


def test_hugging_face_datasets(loaded, folder, load):
    tables = loaded["datasets"]
    for name in ("hotpotqa.json", "musique.jsonl"):
        assert tables[name] == load(folder / name)
    assert tables["ragas.jsonl"][0]["reference_contexts"] == [SCHOOL.text, BRIDGE.text]
    assert tables["deepeval.json"][0]["input"] == ASKED
    assert (tables["csv.csv"][0]["id"], tables["csv.csv"][0]["answer"]) == ("q", "École")
    assert {row["_id"] for row in tables["beir/corpus.jsonl"]} == {"7", BRIDGE.id, "c"}


@pytest.mark.parametrize(
    "name",
    [
        *(
            f"{tool}.{kind}"
            for tool in ("ragas", "deepeval", "deepeval-retrieved")
            for kind in ("jsonl", "json", "csv")
        ),
        "ragas-datasets.csv",
    ],
)
def test_check_reads_what_the_tools_save(folder, name):
    rows = read_rows(folder / "saved" / name, fields=(), header=QUESTION_FIELDS)
    claims = [read_claim(row)[0] for _, row in rows]
    assert [
        [item.question, item.answer, [passage.text for passage in item.passages]] for item in claims
    ] == CLAIMS
