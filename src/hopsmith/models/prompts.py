"""The encoder's input for each step. Training, prediction and generation all come through here."""

from hopsmith.records import Chain, Passage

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
        prompts.append(" | ".join([*parts, *map(titled, hop.passages)]))
    return prompts


def titled(passage: Passage) -> str:
    title = " > ".join(dict.fromkeys(filter(None, [passage.title, *passage.headings[-1:]])))
    return f"{title}: {passage.text}" if title else passage.text
