"""Matching our sentences with a dataset's labelled ones, which are not always cut in the same places."""

from hopsmith.records import Example, Fact, Unit


def facts_of(example: Example, unit: Unit) -> list[Fact]:
    """The dataset's sentences that overlap the unit by more than half of the shorter of the two."""
    facts, start = [], 0
    for number, sentence in enumerate(example.sentences.get(unit.passage, ())):
        end = start + len(sentence.strip())
        if 2 * (min(end, unit.span[1]) - max(start, unit.span[0])) > min(end - start, len(unit.text)):
            facts.append((unit.passage.title, number))
        start = end + 1
    return facts


def supports(example: Example, unit: Unit) -> bool:
    return not set(facts_of(example, unit)).isdisjoint(example.support)
