"""The passages that retrieved ids and texts stand for."""

import re
from collections.abc import Sequence
from pathlib import PurePosixPath

from hopsmith.records import Passage, Question
from hopsmith.scoring.fields import Hit

_NOTHING = Passage(text="")


class Lookup:
    def __init__(self, questions: Sequence[Question], collection: Sequence[Passage] | None) -> None:
        self._has_collection = collection is not None
        # The collection comes last, since its ids are the ones that the system saw.
        self._passages = [step.passage for question in questions for step in question.steps]
        self._passages += collection or ()
        self._by_id = {str(passage.id): passage for passage in self._passages}
        self._by_text: dict[str, Passage] = {}
        for passage in self._passages:
            # A text that two passages share does not say which of them was retrieved.
            if self._by_text.setdefault(passage.text, passage) != passage:
                self._by_text[passage.text] = Passage(text=passage.text)
        self.unknown: dict[str, None] = {}
        self.has_matched = False

    def passage(self, hit: Hit) -> Passage:
        """An id that matches nothing is noted, and keeps its place in the ranking."""
        named, given = self._by_id.get(hit.id) if hit.id else None, hit.passage
        if hit.is_bare and (named or len(hit.id.split()) == 1):
            given = None
        if given is None or (named and named.text == given.text):
            found = named
        else:
            found = given if given.title else self._by_text.get(given.text, given)
        if found:
            self.has_matched = True
        elif hit.id:
            self.unknown[hit.id] = None
        return found or _NOTHING

    def about_unknown(self) -> str:
        first = next(iter(self.unknown))
        files = {PurePosixPath(passage.source) for passage in self._passages if passage.source}
        remedy = "Index the passages of hopsmith.read_collection, or give the retrieved texts."
        if PurePosixPath(first).name in {name for file in files for name in (file.name, file.stem)}:
            cause = f"That names a file, not a passage. {remedy}"
        elif len(first.split()) > 5:
            cause = "That looks like a text. Put texts in retrieved_texts."
        elif not self._has_collection:
            cause = "Only the set's own passages are known. Pass --corpus with what the system indexed."
        elif re.fullmatch("[0-9a-f]{16}", first):
            cause = "The documents may have changed since they were indexed. Index them again."
        else:
            cause = (
                f"The collection's ids look like {str(self._passages[-1].id)!r}. If these are row numbers or "
                "your own chunks' ids, pass those chunks as --corpus, or give the retrieved texts."
            )
        return f"Retrieved ids that match no passage: {len(self.unknown)}, such as {first[:80]!r}. {cause}"
