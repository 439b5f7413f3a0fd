"""A one-hop reader must climb the ladder: rung 1 gives the answer, and each description its bridge."""

from collections.abc import Sequence

from hopsmith.checks.rewriting import description
from hopsmith.records import Chain, Hop, Passage
from hopsmith.text.phrases import SUBJECT_PRONOUN, bare_title
from hopsmith.text.words import mentions, overlap, stems

# The reader's span may be this many words longer than the phrase, as "the Halden Medal in 1974" is.
_SPARE_WORDS = 3


def find_fault(chain: Chain, ladder: Sequence[str]) -> str | None:
    if not _leads_to_target(ladder[0], chain[0]):
        return "a reader finds another answer"
    for hop, before, after in zip(chain[1:], ladder, ladder[1:], strict=False):
        if not any(
            _leads_to_target(f"{opening} {description(before, after)}?", hop)
            for opening in ("What is", "Who is")
        ):
            return "a description does not lead to its bridge"
    return None


def _leads_to_target(question: str, hop: Hop) -> bool:
    from hopsmith.models.reader import read  # slow to import

    found = read(question, _standing_alone(hop.passages[0]))
    if mentions(found, hop.mention):
        return len(stems(found) - stems(hop.mention)) <= _SPARE_WORDS
    return overlap(stems(found), stems(hop.mention)) >= 0.5


def _standing_alone(passage: Passage) -> str:
    """The evidence with its title in place of an opening pronoun, or before it where it lacks the name."""
    title = bare_title(passage.title)
    if not title or mentions(passage.text, title):
        return passage.text
    if pronoun := SUBJECT_PRONOUN.match(passage.text):
        return passage.text[: pronoun.start("pronoun")] + title + passage.text[pronoun.end() :]
    return f"{title}. {passage.text}"
