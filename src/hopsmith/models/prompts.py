"""The encoder's input for each step. Training, prediction and generation all come through here."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from hopsmith.records import Chain, Hop, Passage, Unit
from hopsmith.text.words import mentions

# Raise this with any change to the wording: a model is trained on one version.
PROMPTS_VERSION = 1


def step_prompts(chain: Chain) -> list[str]:
    """E2EQR's prompts, one a hop. The answer and bridges come first, where truncation cannot reach them."""
    return [
        _joined(
            {"Replace" if at else "Answer": [hop.target], "Name": _open_bridges(chain[: at + 1])},
            hop_texts([hop]),
        )
        for at, hop in enumerate(chain)
    ]


def one_pass_prompt(chain: Chain) -> str:
    answer = chain[0].target
    return step_prompts((Hop(tuple(passage for hop in chain for passage in hop.passages), answer, answer),))[
        0
    ]


def ranker_prompt(answer: str, units: Iterable[Unit]) -> list[str]:
    """NENE's ranker reads a heading and then the units. They stay apart, so that each can be scored."""
    return [f"Rank: {answer}", *(f"| {unit_text(unit, answer)}" for unit in units)]


def generator_prompt(answer: str, texts: Iterable[tuple[str, bool]], chain: Chain = ()) -> str:
    """NENE's `f(answer, selected, all)`: the texts, with the selected ones starred.

    For a rung of a ladder, `chain` says which bridges the question must name, and which describe.
    """
    fields = {"Ask": [answer], "Name": _open_bridges(chain), "Hide": [hop.target for hop in chain[1:]]}
    return _joined(fields, (f"* {text}" if is_selected else text for text, is_selected in texts))


def hop_texts(hops: Iterable[Hop]) -> list[str]:
    return [_shown(passage, hop) for hop in hops for passage in hop.passages]


def unit_text(unit: Unit, answer: str) -> str:
    return _shown(replace(unit.passage, text=unit.text), Hop((), answer, answer))


def _open_bridges(chain: Chain) -> list[str]:
    """The bridges that lead on from the chain and are not yet described."""
    bridges: list[str] = []
    for hop in chain:
        bridges = [bridge for bridge in bridges if bridge != hop.target] + list(hop.bridges)
    return bridges


def _joined(fields: dict[str, list[str]], texts: Iterable[str]) -> str:
    return " | ".join(
        [*(f"{name}: {'; '.join(values)}" for name, values in fields.items() if values), *texts]
    )


def shown_title(passage: Passage, names: Sequence[str]) -> str:
    """The title, and the nearest heading that has one of the names, or else the nearest of all."""
    naming = [text for text in passage.headings if any(mentions(text, name) for name in names)]
    return replace(passage, headings=tuple(naming) or passage.headings).place


def _shown(passage: Passage, hop: Hop) -> str:
    """The text under its title, with the target marked."""
    title = shown_title(passage, (hop.mention, *hop.bridges))
    text = passage.text
    if hop.mention:
        text = re.sub(
            rf"(?<!\w){re.escape(hop.mention)}(?!\w)", r"[ \g<0> ]", text, count=1, flags=re.IGNORECASE
        )
    return f"{title}: {text}" if title else text
