import json
import pickle
import shutil

import pytest

from hopsmith import InputError
from hopsmith.models.folder import ADAPTER, load_writer
from hopsmith.models.manifest import MANIFEST, Manifest, find_model


@pytest.mark.parametrize("name", ["e2eqr", "nene"])
def test_a_shipped_model_is_small_and_says_what_it_is(name):
    folder, manifest = find_model(name)
    assert (folder / ADAPTER).stat().st_size <= 20_000_000
    assert (manifest.base, manifest.method) == ("google/flan-t5-base", name)
    uses = [use for run in manifest.runs for use in run.data]
    assert manifest.examples_seen == sum(use.examples_seen for use in uses) > 0
    assert all(use.licence != "not stated" for use in uses)


class _Trap:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return open, (self.path, "w")


@pytest.mark.parametrize(
    ("rank", "name"), [(None, "pytorch_model.bin"), (4, "adapter_model.bin"), (4, ADAPTER)]
)
def test_nothing_is_unpickled(tmp_path, tiny_bases, rank, name):
    folder = shutil.copytree(
        tiny_bases["t5"], tmp_path / "model", ignore=shutil.ignore_patterns("*.safetensors")
    )
    (folder / name).write_bytes(pickle.dumps(_Trap(str(tmp_path / "sprung"))))
    (folder / MANIFEST).write_text(Manifest(base=str(tiny_bases["t5"]), lora_rank=rank).model_dump_json())
    with pytest.raises(InputError, match="cannot be loaded"):
        load_writer(folder)
    assert not (tmp_path / "sprung").exists()


@pytest.mark.parametrize(
    ("manifest", "message"),
    [
        (None, "not a model"),
        ({}, "base"),
        ({"base": "x", "lora_rank": 4, "prompts_version": 99}, "version 99"),
    ],
)
def test_a_bad_folder_is_explained(tmp_path, manifest, message):
    if manifest is not None:
        (tmp_path / MANIFEST).write_text(json.dumps(manifest))
    with pytest.raises(InputError, match=message):
        find_model(tmp_path)
