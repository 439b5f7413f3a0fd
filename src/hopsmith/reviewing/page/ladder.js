// A question's chain, and its rungs with their passages and scores.

import { element } from "./dom.js";

const SCORES = {
  support: "How well the evidence bears the question out. Higher is better.",
  rival: "How well another passage supports another answer. Lower is better.",
  shortcut: "How well fewer passages answer the whole question. Lower is better.",
};

/** A step, its answer and the words that describe that answer all have one colour. */
const colour = (step) => `colour-${step % 4}`;

function drawRuns(runs) {
  const nodes = [];
  for (const [at, { text, marked, term }] of runs.entries()) {
    const node = term === null ? text : element(`span.term.${colour(term)}`, text);
    if (marked && runs[at - 1]?.marked) nodes.at(-1).append(node);
    else nodes.push(marked ? element("mark", node) : node);
  }
  return nodes;
}

function drawScores(scores) {
  const drawn = Object.entries(scores)
    .filter(([, value]) => value !== null)
    .map(([name, value]) => {
      const bar = Object.assign(element("progress"), { value, ariaLabel: name });
      const node = element("span.score", name, bar, element("b", value.toFixed(2)));
      return Object.assign(node, { title: SCORES[name] ?? "" });
    });
  return element("span.scores", drawn);
}

function drawBranch(steps, at) {
  const { term, place, source } = steps[at];
  const onward = steps.flatMap((step, other) => (step.parent === at ? [drawBranch(steps, other)] : []));
  const name = element("span.name", place || source || "Passage");
  return element(
    `div.branch.${colour(at)}`,
    element("span.link", element("span.term", term)),
    element("span.node", element("span.step-number", String(at + 1)), name),
    onward.length > 0 && element("div.onward", onward),
  );
}

function drawStep(step, at) {
  return element(
    `li.${colour(at)}`,
    element("span.step-number", String(at + 1)),
    element("p.rung", drawRuns(step.rung)),
    drawPassage(step, drawRuns(step.passage), drawScores(step.scores)),
  );
}

export function drawPassage({ place, source = "" }, text, scores = null) {
  const caption = element("figcaption", element("strong", place), element("span.source", source), scores);
  return element("figure.passage", caption, element("blockquote", text));
}

export function drawLadder({ aliases, scores, steps }) {
  return [
    aliases.length > 0 && element("p.aside", `Other names for the set’s answer: ${aliases.join(", ")}`),
    Object.keys(scores).length > 0 && element("p.aside", "The whole question", drawScores(scores)),
    element("h2", "Chain", element("small", "from the answer, by its bridges")),
    element("div.chain", drawBranch(steps, 0)),
    element("h2", "Ladder", element("small", "each rung describes a bridge of the one before")),
    element("ol.ladder", steps.map(drawStep)),
  ].filter(Boolean);
}
