"""The encoder's input for each step. Training, prediction and generation all come through here."""

import re

from hopsmith.records import Chain, Hop, Passage
from hopsmith.text.words import mentions

# Raise this with any change to the wording: a model is trained on one version.
PROMPTS_VERSION = 1


def step_prompts(chain: Chain) -> list[str]:
    """One prompt a hop. The answer and bridges come first, where truncation cannot reach them."""
    prompts = []
    open_bridges: list[str] = []
    for at, hop in enumerate(chain):
        open_bridges = [bridge for bridge in open_bridges if bridge != hop.target] + list(hop.bridges)
        parts = [f"{'Replace' if at else 'Answer'}: {hop.target}"]
        if open_bridges:
            parts.append(f"Name: {'; '.join(open_bridges)}")
        prompts.append(" | ".join([*parts, *(_shown(passage, hop) for passage in hop.passages)]))
    return prompts


def _shown(passage: Passage, hop: Hop) -> str:
    """The text under its title, with the target marked. Other headings would end up in descriptions."""
    naming = [
        text for text in passage.headings if any(mentions(text, name) for name in (hop.mention, *hop.bridges))
    ]
    title = " > ".join(filter(None, [passage.title, *naming[-1:]]))
    text = passage.text
    if hop.mention:
        text = re.sub(
            rf"(?<!\w){re.escape(hop.mention)}(?!\w)", r"[ \g<0> ]", text, count=1, flags=re.IGNORECASE
        )
    return f"{title}: {text}" if title else text
