// The reviewer's mode: accept, edit and reject.

import { button, capitalised, counted, element } from "./dom.js";
import { edit } from "./editor.js";
import { drawLadder } from "./ladder.js";

const STATES = ["accepted", "rejected", "open"];
const VERDICTS = {
  pass: "Passed the check",
  fail: "Failed the check",
  unknown: "Could not be judged",
  refused: "Refused",
};

const isEdited = ({ mark }) => mark.question !== null || mark.answer !== null;
const wording = ({ mark, question, answer }) => ({
  question: mark.question ?? question,
  answer: mark.answer ?? answer,
});

function notes(row) {
  const found = [];
  if (row.verdict) {
    const reasons = row.reasons.length > 0 && `: ${row.reasons.join("; ")}`;
    found.push(element(`p.note.${row.verdict}`, element("strong", VERDICTS[row.verdict]), reasons));
  }
  if (isEdited(row)) {
    found.push(
      element("p.note", element("strong", "Before your edit"), `: ${row.question} Answer: ${row.answer}`),
    );
  }
  return found;
}

export function decidingMode(change) {
  const commands = (row) => [
    ["a", "accept", () => change(row, { state: "accepted" })],
    ["r", "reject", () => change(row, { state: "rejected" })],
    ["e", "edit", () => edit(row, wording(row), (edits) => change(row, { ...edits, state: "accepted" }))],
    ["o", "reopen", () => row.mark.state !== "open" && change(row, { state: "open" }, { advance: false })],
  ];
  return {
    states: STATES,
    state: (row) => row.mark.state,
    wording,
    notes,
    details: drawLadder,
    badges: (row) => [
      element("span.badge", counted(row.hops, "hop")),
      ...(isEdited(row) ? [element("span.badge", "Edited")] : []),
    ],
    filters: [
      {
        name: "state",
        all: "Any state",
        choices: ["open", "accepted", "rejected", "edited"],
        values: (row) => [row.mark.state, isEdited(row) && "edited"],
      },
      { name: "hops", all: "Any hops", values: (row) => [counted(row.hops, "hop")] },
      { name: "verdict", all: "Any verdict", values: (row) => (row.verdict ? [VERDICTS[row.verdict]] : []) },
      { name: "reason", all: "Any reason", values: (row) => row.reasons },
    ],
    keys: (row) => Object.fromEntries(commands(row).map(([key, , action]) => [key, action])),
    actions: (row) =>
      commands(row)
        .filter(([, name]) => name !== "reopen" || row.mark.state !== "open")
        .map(([key, name, action]) =>
          button(`button.${name}`, action, capitalised(name), element("kbd", key.toUpperCase())),
        ),
  };
}
