"""The command line: a thin layer over the functions of the same names."""

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

import typer

import hopsmith
from hopsmith import display
from hopsmith.errors import HopsmithError, InputError
from hopsmith.exports import Format
from hopsmith.output import json_line
from hopsmith.progress import log, show_messages, tell
from hopsmith.records import Context

app = typer.Typer(
    help="Multi-hop questions from your documents, on a laptop, with no API key.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)

Paths = Annotated[
    list[Path],
    typer.Argument(metavar="PATH...", help="Files or folders: Markdown, text, JSON Lines, HTML, PDF, DOCX."),
]
Output = Annotated[
    Path | None, typer.Option("-o", "--output", help="The JSON Lines file to write. Default: stdout.")
]
Model = Annotated[
    str, typer.Option(metavar="NAME_OR_DIR", help="A shipped model, or a folder written by train.")
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]


@contextmanager
def _reporting() -> Iterator[None]:
    show_messages()
    # A terminal that lacks a character shows its code.
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    try:
        yield
    except HopsmithError as error:
        log.error(f"Error: {error}")
        raise typer.Exit(error.exit_status) from error


def _numbers(option: str, text: str) -> list[int]:
    try:
        return [int(part) for part in text.split(",")]
    except ValueError as error:
        raise InputError(
            f"{option} takes numbers with commas between them, such as 2,3; not {text!r}."
        ) from error


@app.command()
@_reporting()
def generate(
    paths: Paths,
    output: Output = None,
    n: Annotated[int, typer.Option("-n", min=1, help="How many questions to write.")] = 50,
    hops: Annotated[str, typer.Option(help="Passages a question, such as 2 or 2,3,4.")] = "2",
    seed: Annotated[int, typer.Option(help="Another seed gives other questions.")] = 0,
    model: Model = "e2eqr",
    across_files: Annotated[
        bool, typer.Option("--across-files", help="Take each passage of a question from another file.")
    ] = False,
    checks: Annotated[bool, typer.Option(help="Refuse the questions that fail a check.")] = True,
    refused: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Save the refused candidates, with their reasons.")
    ] = None,
    show: Annotated[
        bool, typer.Option("--show", help="Print each question with its ladder, not JSON.")
    ] = False,
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Replace another set at the output path.")
    ] = False,
) -> None:
    """Write a set of multi-hop questions from documents."""
    try:
        questions = hopsmith.generate(
            paths,
            output,
            n=n,
            hops=_numbers("--hops", hops),
            seed=seed,
            model=model,
            across_files=across_files,
            checks=checks,
            refused=refused,
            overwrite=overwrite,
        )
    except KeyboardInterrupt:
        if output:
            tell(f"Stopped. The same command goes on from what {output} holds.")
        raise
    for question in questions:
        if show:
            print(display.ladder(question), end="\n\n")
        elif output is None:
            sys.stdout.write(json_line(question))
    if questions.refused:
        tell(display.counts("Refused", questions.refused))
    tell(f"Questions written{f' to {output}' if output else ''}: {len(questions)}.")


@app.command()
@_reporting()
def ask(
    paths: Paths,
    answer: Annotated[str, typer.Option(help="The answer, spelt as a document spells it.")],
    hops: Annotated[int, typer.Option(min=1, max=4, help="How many passages the question needs.")] = 2,
    as_json: Json = False,
    model: Model = "e2eqr",
) -> None:
    """Write one question for a given answer."""
    question = hopsmith.ask(paths, answer=answer, hops=hops, model=model)
    sys.stdout.write(json_line(question) if as_json else display.ladder(question) + "\n")


@app.command()
@_reporting()
def check(
    questions: Annotated[
        Path, typer.Argument(metavar="SET", help="Ours, plain rows, HotpotQA, MuSiQue, Ragas or DeepEval.")
    ],
    output: Output = None,
    corpus: Annotated[
        list[Path] | None,
        typer.Option(metavar="PATH", help="The documents to find look-alikes in. Default: the other rows."),
    ] = None,
) -> None:
    """Say which questions of any set are sound and need all their passages."""
    results = hopsmith.check(questions, output, corpus=corpus)
    if output is None:
        sys.stdout.writelines(map(json_line, results))
    tell(display.verdicts(results))


@app.command()
@_reporting()
def review(
    questions: Annotated[
        Path, typer.Argument(metavar="SET.jsonl", help="A set, refused candidates, or a checked set.")
    ],
    port: Annotated[int, typer.Option(metavar="N", help="Default: any free port.", show_default=False)] = 0,
    browser: Annotated[bool, typer.Option(help="Open the page, as well as printing its address.")] = True,
    blind: Annotated[bool, typer.Option("--blind", help="Rate questions without their ladders.")] = False,
    rater: Annotated[str | None, typer.Option(metavar="NAME", help="Who is rating, with --blind.")] = None,
    agreement: Annotated[
        bool, typer.Option("--agreement", help="Print the blind ratings' means and agreement.")
    ] = False,
) -> None:
    """Accept, edit and reject questions in the browser."""
    figures = hopsmith.review(
        questions, port=port, browser=browser, blind=blind, rater=rater, agreement=agreement
    )
    if figures:
        print(display.agreement_table(figures))


@app.command()
@_reporting()
def train(
    recipe: Annotated[Path, typer.Argument(metavar="RECIPE.toml")],
    output: Annotated[Path, typer.Option("-o", "--output", metavar="DIR", help="The model's folder.")],
    data: Annotated[
        Path | None, typer.Option(metavar="DIR", help="What {data} stands for in the recipe.")
    ] = None,
) -> None:
    """Train a model. Run it again to resume."""
    tell(f"The model is in {hopsmith.train(recipe, output, data=data)}.")


@app.command()
@_reporting()
def export(
    questions: Annotated[Path, typer.Argument(metavar="SET.jsonl")],
    to: Annotated[Format, typer.Option(help="The format to write.")],
    output: Annotated[Path, typer.Option("-o", "--output", help="The file to write; for beir, the folder.")],
    corpus: Annotated[
        list[Path] | None,
        typer.Option(metavar="PATH", help="The documents for beir and distractors. Default: the set's own."),
    ] = None,
) -> None:
    """Write a set, as reviewed, in another tool's format."""
    tell(f"Questions exported to {output}: {hopsmith.export(questions, output, to=to, corpus=corpus)}.")


@app.command()
@_reporting()
def predict(
    dataset: Annotated[Path, typer.Argument(help="HotpotQA, 2WikiMultihopQA, MuSiQue, SQuAD or plain rows.")],
    output: Output = None,
    model: Model = "e2eqr",
    context: Annotated[
        Context, typer.Option(help="Gold sentences, gold paragraphs, or those with the distractors.")
    ] = "paragraphs",
    limit: Annotated[int | None, typer.Option(min=1, help="Take only the first examples.")] = None,
    sample: Annotated[int | None, typer.Option(min=1, help="Take a random sample of this size.")] = None,
    seed: Annotated[int, typer.Option(help="The sample's seed.")] = 0,
) -> None:
    """Write a question for each example of a dataset."""
    predictions = hopsmith.predict(
        dataset,
        output,
        model=model,
        context=context,
        limit=limit,
        sample=sample,
        seed=seed,
    )
    if output is None:
        sys.stdout.writelines(map(json_line, predictions))


@app.command()
@_reporting()
def evaluate(
    path: Annotated[Path, typer.Argument(metavar="SET_OR_PRED", help="A question set, or predictions.")],
    results: Annotated[
        Path | None, typer.Option(metavar="FILE", help="What your system retrieved or answered for the set.")
    ] = None,
    k: Annotated[str | None, typer.Option("-k", help="The depths for recall. Default: 1,2,5,10.")] = None,
    corpus: Annotated[
        list[Path] | None,
        typer.Option(metavar="PATH", help="What your system searched. Default: the set's documents."),
    ] = None,
    output: Annotated[
        Path | None, typer.Option("-o", "--output", help="A JSON Lines file for each question's scores.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Score your retriever or RAG system on a set, or predictions against their references."""
    from hopsmith.scoring.table import system_table

    depths = None if k is None else _numbers("-k", k)
    report = hopsmith.evaluate(path, output, results=results, k=depths, corpus=corpus)
    table: Callable[[Any], str] = display.score_table if results is None else system_table
    print(json.dumps(report, indent=2) if as_json else table(report))
