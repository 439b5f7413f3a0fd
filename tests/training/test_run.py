import random
import subprocess
import sys
import time

import pytest
import torch
from safetensors.torch import load_file

import hopsmith
from hopsmith import InputError
from hopsmith.models.folder import ADAPTER
from hopsmith.models.manifest import SEEN, find_model
from hopsmith.training.recipe import read_recipe


@pytest.fixture
def recipe(tmp_path, toy_rows, write_rows):
    rows = random.Random(0).sample(toy_rows, len(toy_rows))
    write_rows(tmp_path / "held.jsonl", rows[:30])
    write_rows(tmp_path / "toy.jsonl", rows[30:])

    def write(settings, source="limit = 24", name="recipe.toml"):
        tables = f"[[data]]\npath = 'toy.jsonl'\n{source}\n[[validation]]\npath = 'held.jsonl'\nlimit = 4"
        (tmp_path / name).write_text(f"precision = 'fp32'\n{settings}\n{tables}")
        return tmp_path / name

    return write


@pytest.mark.parametrize("base", ["t5", "bart"])
def test_a_tiny_model_learns_a_toy_task_from_final_questions_alone(tmp_path, recipe, tiny_bases, base):
    settings = f"""
        base = '{tiny_bases[base]}'
        lora_rank = 0
        learning_rate = 4e-3
        batch_size = 16
        curriculum.epochs = 8
    """
    model = hopsmith.train(recipe(settings, source=""), tmp_path / "model")
    predictions = hopsmith.predict(tmp_path / "held.jsonl", model=model)
    assert {prediction.hops for prediction in predictions} == {1, 2, 3}
    assert all(len(prediction.ladder) == prediction.hops for prediction in predictions)
    assert sum(prediction.question == prediction.reference for prediction in predictions) >= 27


def test_the_one_pass_baseline_learns_the_toy_task(tmp_path, recipe, tiny_bases):
    settings = f"""
        method = 'one-pass'
        base = '{tiny_bases["t5"]}'
        lora_rank = 0
        learning_rate = 4e-3
        batch_size = 16
        curriculum = {{ epochs = 12, first_stage = 3 }}
    """
    model = hopsmith.train(recipe(settings, source=""), tmp_path / "model")
    predictions = hopsmith.predict(tmp_path / "held.jsonl", model=model)
    assert sum(prediction.question == prediction.reference for prediction in predictions) >= 27
    assert all("steps" not in prediction.record() for prediction in predictions)
    with pytest.raises(InputError, match='method = "one-pass"'):
        hopsmith.train(recipe("continue_from = 'model'"), tmp_path / "next")


def test_a_killed_run_resumes_to_the_same_weights(tmp_path, recipe, tiny_bases):
    path = recipe(
        f"""
        base = '{tiny_bases["t5"]}'
        dropout = true
        batch_size = 4
        checkpoint_every = 3
        validate_every = 2
        curriculum.epochs = 2
        """
    )
    command = [sys.executable, "-m", "hopsmith", "train", path, "-o", tmp_path / "broken"]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
        while not list(tmp_path.glob("broken/*/checkpoint.safetensors")):
            assert process.poll() is None
            time.sleep(0.01)
        process.kill()
    other = recipe(f"base = '{tiny_bases['t5']}'", name="other.toml")
    with pytest.raises(InputError, match="another recipe"):
        hopsmith.train(other, tmp_path / "broken")
    resumed = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "Resuming at step" in resumed.stderr
    assert "validation loss" in resumed.stderr
    assert resumed.stdout == ""
    hopsmith.train(path, tmp_path / "whole")
    torch.testing.assert_close(
        *(load_file(tmp_path / name / ADAPTER) for name in ("broken", "whole")), rtol=0, atol=0
    )
    assert {path.name for path in (tmp_path / "broken").iterdir()} == {ADAPTER, SEEN, "manifest.json"}


def test_a_run_continues_from_a_model_on_unseen_examples(tmp_path, recipe, tiny_bases):
    first = hopsmith.train(recipe(f"base = '{tiny_bases['bart']}'"), tmp_path / "first")
    settings = "continue_from = 'first'\nunseen_only = true\nlearning_rate = 1e-9"
    second = hopsmith.train(recipe(settings), tmp_path / "second")
    torch.testing.assert_close(load_file(second / ADAPTER), load_file(first / ADAPTER))
    before, after = find_model(first)[1], find_model(second)[1]
    assert after.runs[0] == before.runs[0]
    assert after.examples_seen == before.examples_seen + after.runs[1].data[0].examples_seen
    assert len((second / SEEN).read_text().splitlines()) == 48


def test_a_model_lends_its_backbone_to_another_method(tmp_path, recipe, tiny_bases):
    first = hopsmith.train(recipe(f"base = '{tiny_bases['t5']}'", "limit = 8"), tmp_path / "first")
    settings = "method = 'nene'\ncontinue_from = 'first'\nlearning_rate = 1e-9"
    second = hopsmith.train(recipe(settings, "limit = 8"), tmp_path / "second")
    torch.testing.assert_close(load_file(second / ADAPTER), load_file(first / ADAPTER))
    assert hopsmith.predict(tmp_path / "held.jsonl", model=second, limit=1)[0].ladder == ()


def test_a_real_model_trains_in_bf16_and_predicts(tmp_path, recipe):
    path = recipe("base = 'google/flan-t5-small'\nlora_rank = 2\ncurriculum.first_stage = 3", "limit = 4")
    path.write_text(path.read_text().replace("fp32", "bf16"))
    model = hopsmith.train(path, tmp_path / "model")
    assert any(weight.any() for name, weight in load_file(model / ADAPTER).items() if "lora_B" in name)
    assert len(hopsmith.predict(tmp_path / "held.jsonl", model=model, limit=2)) == 2


def test_a_folder_with_other_contents_is_left_alone(tmp_path, recipe, tiny_bases):
    path = recipe(f"base = '{tiny_bases['t5']}'", "limit = 4")
    with pytest.raises(InputError, match="not empty"):
        hopsmith.train(path, tmp_path)
    model = hopsmith.train(path, tmp_path / "model")
    weights = (model / ADAPTER).read_bytes()
    assert hopsmith.train(path, model) == model
    with pytest.raises(InputError, match="another model"):
        hopsmith.train(recipe(f"base = '{tiny_bases['t5']}'\nseed = 1"), model)
    assert (model / ADAPTER).read_bytes() == weights


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ("", "either base or continue_from"),
        ("base = 'x'\nlearning_rat = 1", "learning_rat"),
        ("base = 'x'\nbatch_size = 0", "batch_size"),
        ("base = ", "line 2"),
        ("extends = 'recipe.toml'", "no circle"),
        ("extends = '../other.toml'", "same folder"),
        ("base = 'x'\nnene.margin = 2", 'needs method = "nene"'),
    ],
)
def test_a_bad_recipe_is_explained(tmp_path, recipe, settings, message):
    with pytest.raises(InputError, match=rf"recipe\.toml.*{message}"):
        hopsmith.train(recipe(settings), tmp_path / "model")
    assert not (tmp_path / "model").exists()


def test_a_recipe_extends_another(tmp_path, recipe):
    parent = read_recipe(recipe("base = 'x'\nseed = 3\ncurriculum = { rho = 0.5, epochs = 2 }"))
    (tmp_path / "heir.toml").write_text("extends = 'recipe.toml'\nseed = 4\ncurriculum.epochs = 5")
    heir = read_recipe(tmp_path / "heir.toml")
    assert (heir.data, heir.seed, heir.curriculum.rho, heir.curriculum.epochs) == (parent.data, 4, 0.5, 5)


def test_the_projects_recipes_are_valid(root):
    recipes = [read_recipe(path) for path in root.glob("recipes/*.toml")]
    assert recipes
    assert all(source.licence != "not stated" for recipe in recipes for source in recipe.data)
