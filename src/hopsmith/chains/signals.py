"""How well a sentence serves as a step of a chain. The scout reads the best first; None cannot serve."""

import regex

from hopsmith.chains.graph import COMMON, OPENING, Graph, Occurrence
from hopsmith.text.words import content_words, initials, mentions

_ASIDE = r"[\"”]?(?: ?\([^()]*\))?(?:, [^,]*,)?"
_DEFINITION = regex.compile(
    rf"{_ASIDE} (?:(?:is|was|are|were) (?:an?|the|our)|means|refers to|(?:is|are) defined as) "
)
_AUXILIARY = r"(?:is|was|are|were|ha(?:s|d|ve)|will|shall|should|can|may|must)\b"
# "Zoom records calls" has a verb after the name; "Zoom records are kept" has not.
_VERB_AFTER = regex.compile(
    rf"{_ASIDE} (?:{_AUXILIARY}|\p{{Ll}}+ed\b|\p{{Ll}}+[^s\W]s\b(?<! as)(?! {_AUXILIARY}|[.,]))"
)
_APPOSITION = regex.compile(r", (?:the|our|an?|who|which) \p{Ll}")
_ROLE_BEFORE = regex.compile(r"\b(?:[Tt]he|[Oo]ur)(?: \p{Ll}+){1,3}, $")
_AGENT_BEFORE = regex.compile(r"\b(?:by|called|named|uses?)(?: the)? [\"“]?$")
_RELATION_BEFORE = regex.compile(
    r"(?:\b(?:by|of|for|in|at|to|from|with|on|via|through|as|is|was|are|\p{Ll}+ed|uses?)(?: the)?|:) [\"“]?$"
)
_JOINT = r"(?:,| ?/|,? and|,? or| &)"
_LISTED_BEFORE = regex.compile(
    rf"(?:\p{{Lu}}[\w.]*[\"”)]*{_JOINT}|including|such as|like|e\.g\.,?)(?: the)? ?[\"“]?$"
)
_LISTED_AFTER = regex.compile(rf"[\"”]?(?: \([^()]*\))?{_JOINT}(?: the)? ?[\"“]?\p{{Lu}}")
_WORD_AFTER = regex.compile(r"[\"”]?(?:[ -](\p{Ll}+)|['’]s? )")
_POINTER = regex.compile(r"\b(?:[Ss]ee|[Rr]efer to|[Cc]lick)\b|\.{4}")

# A description needs this many content words besides the thing's own name.
_DESCRIBING_WORDS = 3


class _Use:
    """How a sentence uses one of its things."""

    def __init__(self, graph: Graph, thing: Occurrence) -> None:
        text = graph.passages[thing.passage].text
        self.sentence = text[slice(*thing.sentence)]
        self.before, self.after = (
            text[thing.sentence[0] : thing.span[0]],
            text[thing.span[1] : thing.sentence[1]],
        )
        self.is_prose = not self.sentence.endswith(("?", ":")) and not _POINTER.search(self.sentence)
        self.passages = len(graph.mentions.get(thing.key, ()))
        # The name that fills a collection, such as its owner's, is guessed without reading.
        self.is_everywhere = self.passages > max(COMMON, len(graph.passages) / 20)
        self.has_subject = any(
            other.is_subject and other.sentence == thing.sentence
            for other in graph.occurrences(thing.passage)
        )
        is_pronoun = thing.is_subject and thing.span[0] == thing.span[1]
        has_verb = bool(_VERB_AFTER.match(self.after))
        following = _WORD_AFTER.match(self.after)
        # A noun seems to follow, as in "American film" or "Jira's workflow".
        self.modifies = bool(
            following
            and not is_pronoun
            and not has_verb
            and (
                not following[1] or (content_words(following[1]) and not following[1].endswith(("ing", "ly")))
            )
        )
        opens = bool(OPENING.fullmatch(self.before))
        # The sentence is about it.
        self.acts = (thing.is_subject and not self.modifies) or (opens and has_verb)
        self.is_defined = self.acts and bool(_DEFINITION.match(self.after))
        self.is_listed = not self.acts and bool(
            _LISTED_BEFORE.search(self.before[-60:]) or _LISTED_AFTER.match(self.after)
        )
        self.is_aside = self.before.count("(") > self.before.count(")")
        lead = _without_epithet(self.before[-90:])
        self.is_agent = bool(_AGENT_BEFORE.search(lead))
        self.is_related = bool(_RELATION_BEFORE.search(lead))


def _without_epithet(before: str) -> str:
    """What precedes a name, less words such as "the English rock band" that only say what it is."""
    found = before.rstrip('"“').split(" ")[:-1]
    if (
        not found
        or not found[-1].isalpha()
        or not found[-1].islower()
        or found[-1].endswith(("ed", "ing", "s"))
    ):
        return before
    while found and content_words(found[-1]) and found[-1][-1].isalnum():
        found.pop()
    return " ".join(found) + " "


def description_strength(graph: Graph, thing: Occurrence) -> float | None:
    """How surely the sentence gives a description that fits `thing` and nothing else."""
    use = _Use(graph, thing)
    if not use.is_prose or use.is_listed or use.modifies or use.is_aside or use.is_everywhere:
        return None
    if len(content_words(use.sentence) - content_words(thing.text)) < _DESCRIBING_WORDS:
        return None
    if use.is_defined:
        return 3
    if use.acts:
        return 2.5 if thing.is_subject and thing.sentence[0] == 0 else 1.5 + (use.passages <= COMMON) / 2
    if _APPOSITION.match(use.after) or _ROLE_BEFORE.search(use.before[-60:]):
        return 2
    if use.is_agent:
        return 2 + use.has_subject
    return 1 + (use.has_subject and use.passages <= COMMON) if use.is_related else 0


def asking_strength(graph: Graph, target: Occurrence, bridge: Occurrence) -> float | None:
    """How surely a question about `bridge` leads to `target`, and would not without it."""
    if target.sentence != bridge.sentence or _are_one_thing(target, bridge):
        return None
    passage = graph.passages[target.passage]
    # A record spells a bridge as the text or the title does, so a heading alone cannot give one.
    if bridge.kind == "phrase" or bridge.text not in f"{passage.title} {passage.text}":
        return None
    use, text = _Use(graph, bridge), passage.text
    between = text[min(target.span[1], bridge.span[1]) : max(target.span[0], bridge.span[0])]
    distance = len(between.split())
    if not use.is_prose or use.is_listed or use.is_aside:
        return None
    if use.acts:
        return 3 - distance / (30 if bridge.is_subject else 20)
    if not any(map(str.isalpha, between)) or len(content_words(between)) > 14:
        return None
    if _Use(graph, target).acts:
        return None if use.modifies else 1 + (use.passages <= COMMON) + use.is_agent - distance / 40
    # Where the sentence has a subject of its own, that and not the bridge picks out the target.
    return 1.8 - 1.8 * use.has_subject - use.modifies - distance / 10


def answer_strength(graph: Graph, answer: Occurrence) -> float | None:
    """How surely `answer` is a whole answer, and the only one, to a question about its sentence."""
    use = _Use(graph, answer)
    if answer.kind in ("date", "quantity"):
        # "A 1979 film" has a clear year; "30 to 60 minutes" and "1921 - 1987" are parts of a range.
        is_range = regex.search(r"\d (?:to|and|or|[-–]) $", use.before[-8:])
        return None if is_range else -0.5 * (use.modifies or use.is_aside)
    if use.is_listed or use.modifies or use.is_aside or use.is_everywhere or answer.text not in use.sentence:
        return None
    if answer.kind == "phrase":
        return -1
    is_clear = use.acts or use.is_related
    if answer.kind == "term" and not is_clear:
        return None
    # "Which film did X direct?" has many answers, and the details that would pick one make X needless.
    return -(not is_clear) - (answer.kind == "term") - 0.7 * answer.is_subject


def _are_one_thing(one: Occurrence, other: Occurrence) -> bool:
    first, second = one.text, other.text
    return bool(
        one.key == other.key
        or content_words(first) & content_words(second)
        or mentions(first, second)
        or first.lower() == initials(second)
        or second.lower() == initials(first)
    )
