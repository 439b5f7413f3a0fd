"""Runs in the loaders' environment, in a folder of exports: loads each, and saves sets with each tool."""

import json
from pathlib import Path

import datasets
from beir.datasets.data_loader import GenericDataLoader
from deepeval.dataset import EvaluationDataset, Golden
from deepeval.test_case import RetrievedContextData
from ragas.testset import Testset


def load():
    goldens = EvaluationDataset()
    goldens.add_goldens_from_json_file("deepeval.json")
    names = ["ragas.jsonl", "deepeval.json", "hotpotqa.json", "musique.jsonl", "csv.csv", "beir/corpus.jsonl"]
    return {
        "ragas": Testset.from_jsonl("ragas.jsonl").to_list(),
        "deepeval": [golden.model_dump(mode="json", exclude_none=True) for golden in goldens.goldens],
        "beir": GenericDataLoader("beir").load(),
        "datasets": {
            name: list(
                datasets.load_dataset(Path(name).suffix[1:].rstrip("l"), data_files=name, split="train")
            )
            for name in names
        },
    }


def save(claims):
    Path("saved").mkdir()
    testset = Testset.from_list(
        [
            {
                "user_input": question,
                "reference": answer,
                # As Ragas's multi-hop synthesizers mark them.
                "reference_contexts": [f"<{hop}-hop>\n\n{text}" for hop, text in enumerate(texts, 1)],
                "synthesizer_name": "multi_hop_specific_query_synthesizer",
            }
            for question, answer, texts in claims
        ]
    )
    testset.to_jsonl("saved/ragas.jsonl")
    testset.to_csv("saved/ragas.csv")
    testset.to_pandas().to_json("saved/ragas.json", orient="records")
    testset.to_hf_dataset().to_csv("saved/ragas-datasets.csv")
    given = [
        Golden(input=question, expected_output=answer, context=texts) for question, answer, texts in claims
    ]
    retrieved = [
        Golden(
            input=question,
            expected_output=answer,
            retrieval_context=[RetrievedContextData(source="a.md", context=text) for text in texts],
        )
        for question, answer, texts in claims
    ]
    for kind in ("jsonl", "json", "csv"):
        EvaluationDataset(given).save_as(kind, "saved", "deepeval")
        EvaluationDataset(retrieved).save_as(kind, "saved", "deepeval-retrieved")


if __name__ == "__main__":
    Path("loaded.json").write_text(json.dumps(load()))
    save(json.loads(Path("claims.json").read_text()))
