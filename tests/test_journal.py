import os
import signal
import subprocess
import sys
import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

import hopsmith
from hopsmith import InputError, Passage, Question, Step
from hopsmith.journal import Journal, journal_path, origin
from hopsmith.output import claimed, json_line
from hopsmith.sets import read_documents, read_set

PASSAGE = Passage(id="p", text="Zoë built Petrel.")
QUESTIONS = [
    Question(str(at), "Zoë", (Step(f"Who {at}?", (), PASSAGE, ((0, 3),), "Who?", "Zoë"),), "m")
    for at in range(3)
]
WHOLE = "".join(map(json_line, QUESTIONS)).encode()


def run(path, n=3, *, seed=0, passage=PASSAGE, overwrite=False):
    """Which of the questions had to be worked out."""
    journal, worked = Journal(path, origin([], [passage], {"seed": seed}), overwrite=overwrite), []
    found = (QUESTIONS[journal.remember(at, lambda at=at: worked.append(at) or at)] for at in range(n))
    assert list(journal.saving(found)) == QUESTIONS[:n]
    return worked


@given(kept=st.integers(0, len(WHOLE)), lost=st.integers(0, 60))
def test_files_cut_short_anywhere_end_as_an_unbroken_run_does(tmp_path_factory, kept, lost):
    path = tmp_path_factory.mktemp("run") / "set.jsonl"
    run(path)
    os.truncate(path, kept)
    os.truncate(journal_path(path), journal_path(path).stat().st_size - lost)
    run(path)
    assert path.read_bytes() == WHOLE
    assert read_set(path) == QUESTIONS


def test_a_larger_n_works_out_only_the_new_questions(tmp_path):
    assert run(tmp_path / "set.jsonl", 2) == [0, 1]
    assert run(tmp_path / "set.jsonl", 3) == [2]


@pytest.mark.parametrize(
    ("change", "cause"),
    [({"seed": 1}, "seed"), ({"passage": Passage(text="Other.")}, "documents"), ({"n": 1}, "holds more")],
)
def test_another_run_leaves_a_set_alone_unless_told(tmp_path, change, cause):
    path = tmp_path / "set.jsonl"
    run(path)
    before = journal_path(path).read_bytes()
    with pytest.raises(InputError, match=cause):
        run(path, **change)
    assert (path.read_bytes(), journal_path(path).read_bytes()) == (WHOLE, before)
    run(path, overwrite=True, **change)
    assert read_set(path) == QUESTIONS[: change.get("n", 3)]


@pytest.mark.parametrize("name", ["set.jsonl", "set.jsonl.run"])
@pytest.mark.parametrize("text", ["my notes", "my notes\n", WHOLE.decode().replace("Who 1", "Whom")])
def test_other_content_is_never_lost(tmp_path, name, text):
    (tmp_path / name).write_text(text)
    with pytest.raises(InputError, match="--overwrite"):
        run(tmp_path / "set.jsonl")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {name: text}


def test_two_runs_cannot_write_to_one_file(tmp_path, demo):
    with claimed(tmp_path / "set.jsonl"), pytest.raises(InputError, match="Another run"):
        hopsmith.generate(demo, tmp_path / "set.jsonl")


@pytest.mark.skipif(sys.platform == "win32", reason="limits a file's size")
def test_a_full_disk_is_reported_and_the_run_goes_on_later(tmp_path):
    import resource

    path, limits = tmp_path / "set.jsonl", resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (len(WHOLE) - 10, limits[1]))
    try:
        with pytest.raises(InputError, match="cannot be written"):
            run(path)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert run(path) == []
    assert path.read_bytes() == WHOLE


def test_a_killed_run_ends_as_an_unbroken_one(tmp_path, demo):
    broken, unbroken = tmp_path / "broken.jsonl", tmp_path / "unbroken.jsonl"
    with subprocess.Popen(
        [sys.executable, "-m", "hopsmith", "generate", demo, "-o", broken, "-n", "4"]
    ) as process:
        while process.poll() is None and not (broken.exists() and broken.stat().st_size):
            time.sleep(0.02)
        process.kill()
    assert process.returncode in (-signal.SIGKILL, 1)
    for path in (broken, unbroken):
        hopsmith.generate(demo, path, n=4)
    assert broken.read_bytes() == unbroken.read_bytes()
    assert len(read_documents(broken, None)) == 13
