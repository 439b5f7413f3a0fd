"""One schema for each published layout. Each turns its row into examples."""

import json
import re
from typing import Annotated, Any

from pydantic import AliasChoices, BaseModel, BeforeValidator, ConfigDict, Field, StringConstraints

from hopsmith.records import Example, Passage, Rung
from hopsmith.rows import lower_keys


def _records(value: Any) -> Any:
    """The hub stores a list of records as a record of lists."""
    if isinstance(value, dict) and all(isinstance(column, list) for column in value.values()):
        return [dict(zip(value, cells, strict=True)) for cells in zip(*value.values(), strict=True)]
    return value


def _pairs(value: Any) -> Any:
    """HotpotQA's `[title, value]` pairs, which the hub stores with names, or as a JSON string."""
    rows = _records(json.loads(value) if isinstance(value, str) else value)
    if not isinstance(rows, list):
        return rows
    return [
        [row[key] for key in sorted(row, key=lambda key: key != "title")] if isinstance(row, dict) else row
        for row in rows
    ]


def _any_case(value: Any) -> Any:
    return lower_keys(value) if isinstance(value, dict) else value


Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]


class Layout(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    id: str | int | None = Field(None, validation_alias=AliasChoices("_id", "id"))

    def examples(self, number: int) -> list[Example]:
        """The row's examples. `number` stands in for a missing id."""
        raise NotImplementedError

    def _id(self, number: int) -> str | int:
        return str(number) if self.id is None else self.id


class _Document(Layout):
    title: str | None = None
    text: Text


class Plain(Layout):
    question: Text
    answer: Text
    documents: list[Annotated[_Document, BeforeValidator(_any_case)]] = Field(min_length=1)
    ladder: tuple[Rung, ...] | None = None

    def examples(self, number: int) -> list[Example]:
        passages = tuple(Passage(title=item.title or "", text=item.text) for item in self.documents)
        ladder = checked_ladder(self.ladder or (), len(passages))
        return [
            Example(
                id=self._id(number),
                question=self.question,
                answer=self.answer,
                passages=passages,
                ladder=ladder,
            )
        ]


class Hotpot(Layout):
    """HotpotQA and 2WikiMultihopQA."""

    question: Text
    answer: Text
    context: Annotated[list[tuple[str, list[str]]], BeforeValidator(_pairs)]
    supporting_facts: Annotated[list[tuple[str, int]], BeforeValidator(_pairs)] = Field(min_length=1)

    def examples(self, number: int) -> list[Example]:
        gold = {title for title, _ in self.supporting_facts}
        passages, facts, distractors, cuts = [], [], [], {}
        for title, sentences in dict(self.context).items():
            passage = _joined(title, sentences)
            cuts[passage] = sentences
            if title not in gold:
                distractors.append(passage)
                continue
            # A few published labels point past their paragraph's end.
            chosen = [text for index, text in enumerate(sentences) if (title, index) in self.supporting_facts]
            passages.append(passage)
            facts.append(_joined(title, chosen or sentences))
        if not passages:
            raise ValueError("none of the titles in supporting_facts is in context")
        return [
            Example(
                id=self._id(number),
                question=self.question,
                answer=self.answer,
                passages=tuple(passages),
                facts=tuple(facts),
                distractors=tuple(distractors),
                sentences=cuts,
                support=tuple(dict.fromkeys(self.supporting_facts)),
            )
        ]


class _Paragraph(Layout):
    idx: int
    title: str
    paragraph_text: str
    is_supporting: bool


class _SubQuestion(Layout):
    question: str
    answer: str
    paragraph_support_idx: int | None


class Musique(Layout):
    question: Text
    answer: Text
    paragraphs: Annotated[list[_Paragraph], BeforeValidator(_records)]
    question_decomposition: Annotated[list[_SubQuestion], BeforeValidator(_records)] = []
    answerable: bool = True

    def examples(self, number: int) -> list[Example]:
        if not self.answerable:
            return []
        by_idx = {item.idx: Passage(title=item.title, text=item.paragraph_text) for item in self.paragraphs}
        gold = [item.idx for item in self.paragraphs if item.is_supporting]
        if not gold:
            raise ValueError("no paragraph is marked is_supporting")
        steps = self.question_decomposition
        if any(step.paragraph_support_idx not in gold for step in steps):
            raise ValueError("a paragraph_support_idx is not the idx of a supporting paragraph")
        documents = [gold.index(step.paragraph_support_idx or 0) for step in steps]
        passages = tuple(by_idx[idx] for idx in gold)
        parts = tuple(
            Example(
                id=f"{self._id(number)}#{at + 1}", question=text, answer=step.answer, passages=(passages[to],)
            )
            for at, (step, to) in enumerate(zip(steps, documents, strict=True))
            if ">>" not in (text := self._filled(at))
        )
        return [
            Example(
                id=self._id(number),
                question=self.question,
                answer=self.answer,
                passages=passages,
                distractors=tuple(passage for idx, passage in by_idx.items() if idx not in gold),
                ladder=self._ladder(documents),
                parts=parts,
            )
        ]

    def _references(self, at: int) -> list[int]:
        """The earlier steps that step `at` cites as `#k`."""
        cited = re.findall(r"#(\d)\b", self.question_decomposition[at].question)
        return [int(digit) - 1 for digit in cited if 0 < int(digit) <= at]

    def _filled(self, at: int) -> str:
        question = self.question_decomposition[at].question
        for earlier in self._references(at):
            question = question.replace(f"#{earlier + 1}", self.question_decomposition[earlier].answer)
        return question

    def _ladder(self, documents: list[int]) -> tuple[Rung, ...]:
        """The steps, breadth-first from the one that gives the answer."""
        order = list(range(len(documents)))[-1:]
        ladder = [Rung(documents[at]) for at in order]
        for parent, at in enumerate(order):
            for earlier in self._references(at):
                if earlier not in order:
                    order.append(earlier)
                    ladder.append(
                        Rung(documents[earlier], self.question_decomposition[earlier].answer, parent=parent)
                    )
        return tuple(ladder)


class _Answer(Layout):
    text: Text


class _SquadQuestion(Layout):
    question: Text
    answers: Annotated[list[_Answer], BeforeValidator(_records)]

    def about(self, title: str, context: str, number: int) -> list[Example]:
        """SQuAD 2's unanswerable questions have no answer, and give no example."""
        passages = (Passage(title=title.replace("_", " "), text=context),)
        return [
            Example(id=self._id(number), question=self.question, answer=answer.text, passages=passages)
            for answer in self.answers[:1]
        ]


class SquadRow(_SquadQuestion):
    """SQuAD as the hub has it, one question a row."""

    title: str = ""
    context: Text

    def examples(self, number: int) -> list[Example]:
        return self.about(self.title, self.context, number)


class _SquadParagraph(Layout):
    context: Text
    qas: list[_SquadQuestion]


class _SquadArticle(Layout):
    title: str = ""
    paragraphs: list[_SquadParagraph]


class Squad(Layout):
    """SQuAD as published: the whole file is one object."""

    data: list[_SquadArticle]

    def examples(self, number: int) -> list[Example]:
        found: list[Example] = []
        for article in self.data:
            for paragraph in article.paragraphs:
                for question in paragraph.qas:
                    found += question.about(article.title, paragraph.context, number + len(found))
        return found


# A layout is known by a field that only it has.
LAYOUTS: dict[str, type[Layout]] = {
    "documents": Plain,
    "supporting_facts": Hotpot,
    "paragraphs": Musique,
    "answers": SquadRow,
    "data": Squad,
}


def checked_ladder(ladder: tuple[Rung, ...], documents: int) -> tuple[Rung, ...]:
    if any(not 0 <= rung.document < documents for rung in ladder):
        raise ValueError(f"a rung's document must be from 0 to {documents - 1}")
    if any(not rung.bridge for rung in ladder[1:]):
        raise ValueError("every rung after the first needs a bridge")
    if any(rung.parent is not None and not 0 <= rung.parent < at for at, rung in enumerate(ladder)):
        raise ValueError("a rung's parent must be an earlier rung")
    return ladder


def _joined(title: str, sentences: list[str]) -> Passage:
    return Passage(title=title, text=" ".join(sentence.strip() for sentence in sentences))
