"""Score two files of predictions on the examples that both have, as `evaluate` does."""

import argparse
import json
import tempfile
from pathlib import Path

import hopsmith
from hopsmith.display import score_table
from hopsmith.rows import read_rows


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("predictions", type=Path, nargs=2)
    paths = parser.parse_args().predictions
    files = [{row["id"]: row for _, row in read_rows(path)} for path in paths]
    shared = sorted(files[0].keys() & files[1].keys())
    with tempfile.TemporaryDirectory() as folder:
        for path, rows in zip(paths, files, strict=True):
            kept = Path(folder, "shared.jsonl")
            kept.write_text("".join(json.dumps(rows[name]) + "\n" for name in shared), encoding="utf-8")
            print(path.name, score_table({"all": hopsmith.evaluate(kept)["all"]}), sep="\n")


if __name__ == "__main__":
    main()
