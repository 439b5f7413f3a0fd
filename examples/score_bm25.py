"""From a folder of documents to a scored BM25 retriever: python examples/score_bm25.py"""

from pathlib import Path

import bm25s

import hopsmith

DOCUMENTS = Path(__file__).parent / "veldmark"


def score(questions):
    passages = hopsmith.read_collection(DOCUMENTS)
    retriever = bm25s.BM25(corpus=[passage.id for passage in passages])
    retriever.index(bm25s.tokenize([f"{passage.title} {passage.text}" for passage in passages]))
    found, _ = retriever.retrieve(bm25s.tokenize([question.question for question in questions]), k=5)
    run = {question.id: ids for question, ids in zip(questions, found, strict=True)}
    return hopsmith.evaluate(questions, results=run, k=[2, 5], corpus=passages)


if __name__ == "__main__":
    for group, scores in score(hopsmith.generate(DOCUMENTS, n=6, hops=[2, 3])).items():
        print(f"{group:10} recall@2 {scores['recall@2']:5.1f}  whole chain@5 {scores['chain_recall@5']:5.1f}")
