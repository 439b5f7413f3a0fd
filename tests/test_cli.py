import json
import os
import re
import shlex
import subprocess
import sys

import pytest

from hopsmith.display import printable


def test_help_imports_no_model_library():
    result = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "hopsmith", "--help"], capture_output=True, text=True
    )
    assert "generate" in result.stdout
    assert not re.search(r"\| +(torch|transformers|peft|numpy|pyarrow)$", result.stderr, re.MULTILINE)


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("generate missing -o kept.jsonl --overwrite", 2, "missing does not exist"),
        ("generate empty -o kept.jsonl --overwrite", 2, "No text was found"),
        ("generate a.txt -o kept.jsonl", 2, "already holds something else"),
        ("generate kept.jsonl -o kept.jsonl --overwrite", 2, "both an input and the output"),
        ("generate a.txt -o nowhere/set.jsonl", 2, "cannot be written"),
        ("generate a.txt -o empty", 2, "not a regular file"),
        ("generate a.txt --hops 2,x", 2, "--hops takes numbers"),
        ("generate a.txt --hops 5", 2, "2, 3 or 4"),
        ("generate a.txt -n 0", 2, "-n"),
        ("generate a.txt --model gpt", 2, "gpt is not a model"),
        ("generate a.txt -o kept.jsonl --overwrite", 1, "No question could be written"),
        ("generate a.txt --across-files", 2, "needs 2 of them"),
        ("generate a.txt --refused kept.jsonl", 2, "already holds something else"),
        ("check kept.jsonl -o kept.jsonl", 2, "both an input and the output"),
        ("check a.txt -o kept.jsonl", 2, "a.txt, line 1"),
        ("ask --answer Atlantis a.txt", 1, "No passage holds"),
        ("ask --answer ' ' a.txt", 2, "1 to 30 words"),
        ("predict a.txt -o kept.jsonl", 2, "a.txt, line 1"),
        ("predict kept.jsonl -o kept.jsonl", 2, "both an input and the output"),
        ("evaluate missing.jsonl", 2, "missing.jsonl"),
        ("train missing.toml -o model", 2, "missing.toml"),
    ],
)
def test_bad_input_gets_a_message_and_harms_no_file(cli, tmp_path, arguments, status, message):
    (tmp_path / "empty").mkdir()
    (tmp_path / "a.txt").write_text("Petrel is a sailing ship.")
    (tmp_path / "kept.jsonl").write_text("precious")
    result = cli(*shlex.split(arguments), cwd=tmp_path)
    assert (result.returncode, result.stdout) == (status, "")
    assert message in result.stderr
    assert "Traceback" not in result.stderr
    assert (tmp_path / "kept.jsonl").read_text() == "precious"
    assert len(list(tmp_path.iterdir())) == 3


def test_results_go_to_stdout_and_messages_to_stderr(cli, demo):
    result = cli("generate", demo, "-n", "2")
    assert [json.loads(line)["hops"] for line in result.stdout.splitlines()] == [2, 2]
    assert "Questions written: 2." in result.stderr


def test_a_documents_control_characters_do_not_reach_the_terminal():
    assert printable("\x1b]0;owned\x07 text\n") == "\ufffd]0;owned\ufffd text\n"


def test_a_built_wheel_holds_the_model_and_runs_from_another_folder(cli, root, demo, tmp_path):
    def pip(*arguments):
        subprocess.run(
            [sys.executable, "-m", "pip", *arguments, "--quiet", "--no-deps", "--no-index"], check=True
        )

    pip("wheel", root, "--no-build-isolation", "--wheel-dir", tmp_path)
    pip("install", *tmp_path.glob("*.whl"), "--target", tmp_path / "site")
    assert (tmp_path / "site/hopsmith/models/shipped/e2eqr/adapter.safetensors").is_file()
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
    result = cli("ask", "--answer", "Okeley Institute", demo, "--json", cwd=tmp_path, env=environment)
    assert json.loads(result.stdout)["hops"] == 2
