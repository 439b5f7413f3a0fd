"""Write the labelled chains as plain rows with ladders, for a writer's recipe."""

import json

from labels import Labels, command_line, ladder

from hopsmith.models.prompts import shown_title
from hopsmith.records import digest


def rows(labels):
    for chain in labels.chains("chains"):
        # A short ladder with a bad step still teaches faithfulness. A long one is a muddle.
        first_bad = next((at for at, step in enumerate(chain) if step.label == "bad"), len(chain))
        questions = ladder(chain)[: max(first_bad, 2)]
        steps = chain[: len(questions)]
        if len(steps) < 2:
            continue
        bridges = ["", *(step.things[1].text for step in steps[:-1])]
        documents = [
            {
                "title": shown_title(labels.evidence(step), [thing.text for thing in step.things]),
                "text": labels.evidence(step).text,
            }
            for step in steps
        ]
        rungs = [
            {"document": at, "bridge": bridge, "question": question, "parent": at - 1 if at else None}
            for at, (bridge, question) in enumerate(zip(bridges, questions, strict=True))
        ]
        row = {"question": questions[-1], "answer": steps[0].things[0].text, "documents": documents}
        yield {"id": digest(row), **row, "ladder": rungs}


def main():
    arguments = command_line(__doc__, "the JSON Lines file to write").parse_args()
    with arguments.output.open("w", encoding="utf-8") as file:
        file.writelines(json.dumps(row) + "\n" for row in rows(Labels(arguments.data, arguments.collections)))


if __name__ == "__main__":
    main()
