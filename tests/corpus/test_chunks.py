import csv
import gzip
import json
from types import SimpleNamespace

import pyarrow
import pyarrow.parquet
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hopsmith import InputError
from hopsmith.corpus.collection import read_collection

TEXT = "A  long chunk, “uncut”.\n" * 200
METADATA = {"source": "wiki/7", "title": "Lamps", "page_label": "3", "Tags": ["a"]}
LANGCHAIN = {"id": "c7", "page_content": TEXT, "metadata": METADATA, "type": "Document"}
LLAMAINDEX = {"id_": "c7", "text": TEXT, "metadata": METADATA, "embedding": [0.5], "class_name": "TextNode"}
ENDINGS = [".jsonl", ".jsonl.gz", ".json", ".csv", ".tsv", ".parquet"]


def write(path, rows):
    if path.suffix == ".parquet":
        pyarrow.parquet.write_table(pyarrow.Table.from_pylist(rows), path)
    elif path.suffix in (".csv", ".tsv"):
        with path.open("w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, rows[0], delimiter="," if path.suffix == ".csv" else "\t")
            writer.writeheader()
            writer.writerows(rows)
    else:
        text = json.dumps(rows, indent=1) if path.suffix == ".json" else "\n".join(map(json.dumps, rows))
        path.write_bytes(gzip.compress(text.encode()) if path.suffix == ".gz" else text.encode())
    return path


def assert_is_the_chunk(documents):
    [passage] = read_collection(documents)
    assert (passage.id, passage.text, passage.metadata) == ("c7", TEXT, METADATA)
    assert (passage.source, passage.title, passage.page) == ("wiki/7", "Lamps", 3)


@pytest.mark.parametrize("row", [LANGCHAIN, LLAMAINDEX])
@pytest.mark.parametrize("ending", ENDINGS)
def test_files(tmp_path, ending, row):
    write(tmp_path / f"a{ending}", [row])
    assert_is_the_chunk(tmp_path)


@pytest.mark.parametrize(
    "saved",
    [
        {"lc": 1, "type": "constructor", "id": ["langchain", "Document"], "kwargs": LANGCHAIN},
        {"docstore/data": {"c7": {"__data__": LLAMAINDEX, "__type__": "1"}}},
        {"id_": "c7", "text_resource": {"text": TEXT}, "metadata": METADATA},
    ],
)
def test_the_frameworks_own_dumps(tmp_path, saved):
    (tmp_path / "a.json").write_text(json.dumps(saved))
    assert_is_the_chunk(tmp_path)


@pytest.mark.parametrize("chunk", [LANGCHAIN, SimpleNamespace(**LANGCHAIN), SimpleNamespace(**LLAMAINDEX)])
def test_objects(chunk):
    assert_is_the_chunk(iter([chunk]))
    assert_is_the_chunk(chunk)


def test_other_fields_join_the_metadata(tmp_path):
    row = {"id": 0, "Text": TEXT, "title": float("nan"), "Team": "ops", "metadata": {"Tags": ["a"]}}
    [passage] = read_collection(write(tmp_path / "a.jsonl", [row]))
    assert (passage.id, passage.title, passage.source, passage.line) == (0, "", "a.jsonl", 1)
    assert passage.metadata == {"Team": "ops", "Tags": ["a"]}


def test_a_csv_file_of_one_column_gives_the_line_where_each_chunk_starts(tmp_path):
    passages = read_collection(write(tmp_path / "a.csv", [{"text": "One,\ntwo."}, {"text": "Three."}]))
    assert [(passage.text, passage.line) for passage in passages] == [("One,\ntwo.", 2), ("Three.", 4)]


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_missing_column_is_named_with_those_that_are_there(tmp_path, ending):
    with pytest.raises(InputError, match=r"named text or page_content.*body"):
        read_collection(write(tmp_path / f"a{ending}", [{"id": "a", "body": "x"}]))


def test_bad_objects_are_named_by_position():
    with pytest.raises(InputError, match=r"documents\[1\]: expected a path or a chunk"):
        read_collection([LANGCHAIN, 7])
    looped = {}
    looped["a"] = looped["b"] = looped
    with pytest.raises(InputError, match="metadata nests over"):
        read_collection([{"text": "x", "metadata": looped}])


def test_a_shared_id_is_pointed_out(caplog):
    assert len(read_collection([{"id": "a", "text": "One."}, {"id": "a", "text": "Two."}])) == 2
    assert "2 different chunks have the id 'a'" in caplog.text


@given(st.sampled_from(ENDINGS), st.text("ab ,;|\"'\n\t\u2028é", max_size=30))
def test_any_text_comes_through_unchanged(tmp_path_factory, ending, middle):
    row = {"id": "007", "text": f"A{middle}"}
    [passage] = read_collection(write(tmp_path_factory.mktemp("chunks") / f"a{ending}", [row]))
    assert {"id": passage.id, "text": passage.text} == row
