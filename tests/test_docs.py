import re
import runpy

import pytest

import hopsmith
from hopsmith.datasets.reading import read_examples
from hopsmith.training.recipe import read_recipe


def examples(path, language):
    found = re.findall(rf"```{language}\n(.*?)```", path.read_text(encoding="utf-8"), re.DOTALL)
    assert found
    return found


@pytest.mark.parametrize("page", ["README.md", "docs/usage.md"])
def test_python_examples_print_questions(root, page, monkeypatch, capsys):
    monkeypatch.chdir(root)
    for code in examples(root / page, "python"):
        exec(code, {})
        assert "?" in capsys.readouterr().out


def test_the_demo_shows_each_question_with_its_ladder(root, cli):
    [[_, *arguments]] = runpy.run_path(str(root / "dev.py"))["TASKS"]["demo"]
    result = cli(*arguments, cwd=root)
    assert result.returncode == 0
    assert len(re.findall(r"\?\n  Answer: .+\n  1\. .+\?\n.+\n  2\. .+\?\n", result.stdout)) == 6


def test_the_example_row_and_recipe_are_read(root, tmp_path):
    (tmp_path / "row.json").write_text(examples(root / "docs/formats.md", "json")[0])
    [example] = read_examples(tmp_path / "row.json")
    assert example.passages[1] == hopsmith.Passage(title="Ilse Varn", text="She studied at Okeley.")
    (tmp_path / "recipe.toml").write_text(examples(root / "docs/training.md", "toml")[0])
    assert read_recipe(tmp_path / "recipe.toml").base == "google/flan-t5-base"
