"""How well a sentence serves as a step of a chain. Higher is better; None means that it cannot serve."""

import regex

from hopsmith.chains.graph import Graph, Occurrence
from hopsmith.chains.terms import DEFINING_VERB
from hopsmith.text.words import content_words, mentions

_DEFINITION = regex.compile(DEFINING_VERB)
_APPOSITION = regex.compile(r", (?:the|our|an?|who|which) \p{Ll}")
_ROLE_BEFORE = regex.compile(r"\b(?:[Tt]he|[Oo]ur)(?: \p{Ll}+){1,3}, $")
_AGENT_BEFORE = regex.compile(r"\b(?:by|called|named|uses?|using)(?: the)? [\"“]?$")
_RELATION_BEFORE = regex.compile(
    r"\b(?:by|of|for|in|at|to|from|with|on|via|through|is|was|are|\p{Ll}+ed|uses?)(?: the)?:? [\"“]?$"
)
_LISTED_BEFORE = regex.compile(
    r"(?:\p{Lu}[\w.]*[\"”)]*(?:,| ?/|,? and|,? or| &)|including|such as|like|e\.g\.,?)(?: the)? ?[\"“]?$"
)
_LISTED_AFTER = regex.compile(r"[\"”]?(?:,| ?/|,? and|,? or| &)(?: the)? ?[\"“]?\p{Lu}")
_MODIFIES = regex.compile(r"[ -](\p{Ll}+)")
_OPENING = regex.compile(r"(?:(?:The|An?|Our) )?[\"“]?")
_VERB_AFTER = regex.compile(r" (?:is|was|are|were|ha[sd]|will|shall|can|must|\p{Ll}+(?:s|ed))\b")

_SENTENCE_WORDS = range(6, 70)
# A term in more passages than this says little about any one of them.
_COMMON = 12


def description_strength(graph: Graph, thing: Occurrence) -> float | None:
    """How surely the sentence gives a description that fits `thing` and nothing else."""
    if not _is_prose(graph, thing):
        return None
    before, after = _around(graph, thing)
    if thing.is_subject:
        return 3 if thing.sentence[0] == 0 else 1
    opens = bool(_OPENING.fullmatch(before))
    if opens and _DEFINITION.match(after):
        return 3
    if thing.kind == "term" or _is_listed(before, after):
        return None
    if _APPOSITION.match(after) or _ROLE_BEFORE.search(before) or (opens and _VERB_AFTER.match(after)):
        return 2
    if _modifies(after):
        return None
    has_subject = any(
        other.is_subject and other.sentence == thing.sentence for other in graph.occurrences(thing.passage)
    )
    if _AGENT_BEFORE.search(before):
        return 2 + has_subject
    if not _RELATION_BEFORE.search(before):
        return 0
    return 1 + (has_subject and len(graph.mentions[thing.key]) <= _COMMON)


def asking_strength(graph: Graph, target: Occurrence, bridge: Occurrence) -> float | None:
    """How surely a question about `bridge` leads to `target`, and would not without it."""
    if target.sentence != bridge.sentence or not _is_prose(graph, target):
        return None
    if content_words(target.text) & content_words(bridge.text) or mentions(target.text, bridge.text):
        return None
    before, after = _around(graph, bridge)
    text = graph.passages[target.passage].text
    between = text[min(target.span[1], bridge.span[1]) : max(target.span[0], bridge.span[0])]
    distance = len(between.split())
    if bridge.is_subject:
        return 3 - distance / 30
    if not distance or _is_listed(before, after) or len(content_words(between)) > 14:
        return None
    if _OPENING.fullmatch(before) and _VERB_AFTER.match(after):
        return 3 - distance / 20
    is_rare = len(graph.mentions[bridge.key]) <= _COMMON
    if target.is_subject:
        return (
            None if _modifies(after) else 1 + is_rare + bool(_AGENT_BEFORE.search(before)) / 2 - distance / 30
        )
    # Where the sentence has a subject of its own, the subject and not the bridge picks out the target.
    has_subject = any(
        other.is_subject and other.sentence == target.sentence for other in graph.occurrences(target.passage)
    )
    return 2 - 2 * has_subject - _modifies(after) - distance / 10


def answer_strength(graph: Graph, answer: Occurrence) -> float | None:
    """How surely `answer` is a whole answer, and the only one, to a question about its sentence."""
    before, after = _around(graph, answer)
    if answer.is_subject:
        sentence = graph.passages[answer.passage].text[slice(*answer.sentence)]
        return 0 if answer.sentence[0] == 0 and answer.text in sentence else None
    if answer.kind in ("date", "quantity"):
        return 0 if answer.kind == "quantity" or not _modifies(after) else -1
    if (
        _is_listed(before, after)
        or _modifies(after)
        or after.startswith(("'s", "’s"))
        or before.endswith("(")
    ):
        return None
    if _RELATION_BEFORE.search(before) or (_OPENING.fullmatch(before) and _VERB_AFTER.match(after)):
        return 0 if answer.kind == "name" else -1
    return -1 if answer.kind == "name" else None


def _around(graph: Graph, thing: Occurrence) -> tuple[str, str]:
    text = graph.passages[thing.passage].text
    return text[thing.sentence[0] : thing.span[0]], text[thing.span[1] : thing.sentence[1]]


def _is_prose(graph: Graph, thing: Occurrence) -> bool:
    sentence = graph.passages[thing.passage].text[slice(*thing.sentence)]
    return len(sentence.split()) in _SENTENCE_WORDS and not sentence.endswith(("?", ":"))


def _is_listed(before: str, after: str) -> bool:
    return bool(_LISTED_BEFORE.search(before[-60:]) or _LISTED_AFTER.match(after))


def _modifies(after: str) -> bool:
    """Whether a noun seems to follow, as in "American film" or "Slack channel"."""
    following = _MODIFIES.match(after)
    return bool(following and content_words(following[1]) and not following[1].endswith(("ed", "ing", "ly")))
