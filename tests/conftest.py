import itertools
import json
import subprocess
import sys
from pathlib import Path

import pytest
import torch
from hypothesis import settings
from tokenizers import Tokenizer, decoders, models, pre_tokenizers, processors, trainers
from transformers import (
    BartConfig,
    BartForConditionalGeneration,
    PreTrainedTokenizerFast,
    T5Config,
    T5ForConditionalGeneration,
)

settings.register_profile("seeded", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("seeded")

ROOT = Path(__file__).parent.parent
PEOPLE = ["Kato", "Mira", "Oren", "Pia", "Rui", "Sana"]
TOWNS = ["Alby", "Brill", "Cray", "Deal", "Eton", "Frome"]
RIVERS = ["Tana", "Usk", "Vah", "Wye", "Yeo", "Zab"]


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def demo():
    return ROOT / "examples" / "veldmark"


@pytest.fixture(scope="session")
def write_rows():
    def write(path, rows):
        path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
        return path

    return write


@pytest.fixture(scope="session")
def cli():
    def run(*arguments, **options):
        command = [sys.executable, "-m", "hopsmith", *map(str, arguments)]
        return subprocess.run(command, capture_output=True, text=True, encoding="utf-8", **options)

    return run


@pytest.fixture(scope="session")
def toy_rows():
    """A person owns a cat, lives in a town, and the town lies on a river. Only final questions are given."""
    rows = []
    for person, town, river in itertools.product(PEOPLE, TOWNS, RIVERS):
        texts = [f"{person} owns cats.", f"{town} is home to {person}.", f"{river} floods {town}."]
        subjects = [person, f"the one in {town}", f"the one in the town on {river}"]
        for hops in (1, 2, 3):
            rows.append(
                {
                    "id": f"{person}-{town}-{river}-{hops}",
                    "question": f"What does {subjects[hops - 1]} own?",
                    "answer": "cats",
                    "documents": [{"text": text} for text in texts[:hops]],
                }
            )
    return rows


@pytest.fixture(scope="session")
def tiny_bases(tmp_path_factory, toy_rows):
    """Folders with a tiny, randomly initialised T5 and BART."""
    tokenizer = Tokenizer(models.BPE())
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=True)
    tokenizer.decoder = decoders.ByteLevel()
    texts = [
        text for row in toy_rows for text in (row["question"], *(item["text"] for item in row["documents"]))
    ]
    trainer = trainers.BpeTrainer(
        special_tokens=["<pad>", "</s>"],
        initial_alphabet=pre_tokenizers.ByteLevel.alphabet(),
        show_progress=False,
    )
    tokenizer.train_from_iterator([*texts, "Answer: Name: Replace: |"], trainer)
    tokenizer.post_processor = processors.TemplateProcessing("$A </s>", special_tokens=[("</s>", 1)])
    wrapped = PreTrainedTokenizerFast(tokenizer_object=tokenizer, pad_token="<pad>", eos_token="</s>")
    shared = {"vocab_size": len(wrapped), "d_model": 48, "pad_token_id": 0, "eos_token_id": 1}
    sides = {"layers": 2, "attention_heads": 4, "ffn_dim": 96}
    sizes = {f"{side}_{name}": size for side in ("encoder", "decoder") for name, size in sides.items()}
    torch.manual_seed(0)
    built = {
        "t5": T5ForConditionalGeneration(
            T5Config(**shared, decoder_start_token_id=0, d_kv=12, d_ff=96, num_layers=2, num_heads=4)
        ),
        "bart": BartForConditionalGeneration(
            BartConfig(**shared, **sizes, decoder_start_token_id=1, init_std=0.1)
        ),
    }
    folders = {}
    for name, model in built.items():
        folders[name] = tmp_path_factory.mktemp(name)
        model.save_pretrained(folders[name])
        wrapped.save_pretrained(folders[name])
    return folders
