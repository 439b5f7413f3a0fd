// The rater's mode: three ratings for each question. A key gives the first one that is missing.

import { button, element } from "./dom.js";
import { drawPassage } from "./ladder.js";

const numbers = (most) =>
  Array.from({ length: most }, (_, at) => ({ key: `${at + 1}`, label: `${at + 1}`, value: at + 1 }));
const YES_NO = [
  { key: "y", label: "Yes", value: true },
  { key: "n", label: "No", value: false },
];

const scales = (row) => [
  { name: "fluency", title: "Fluency", hint: "1 is garbled, 5 is natural", choices: numbers(5) },
  { name: "hops_needed", title: "Hops needed", hint: "passages it takes", choices: numbers(row.passages) },
  { name: "answer_matches", title: "Answer matches", hint: "Y or N", choices: YES_NO },
];
const missing = (row) => scales(row).filter(({ name }) => row.mark[name] === null);
const state = (row) => (Object.values(row.mark).includes(null) ? "open" : "rated");

export function blindMode(change) {
  function rate(row, name, value) {
    const rest = missing(row);
    change(row, { [name]: value }, { advance: rest.length === 1 && rest[0].name === name });
  }

  function drawScale(row, { name, title, hint, choices }) {
    const buttons = choices.map(({ label, value }) => {
      const node = button("button", () => rate(row, name, value), label);
      return Object.assign(node, { ariaPressed: String(row.mark[name] === value) });
    });
    const isNext = missing(row)[0]?.name === name;
    return element(
      isNext ? "fieldset.next" : "fieldset",
      element("legend", title, element("small", hint)),
      buttons,
    );
  }

  return {
    states: ["rated", "open"],
    state,
    wording: (row) => row,
    notes: () => [],
    badges: () => [],
    details: ({ passages }) => [
      element("h2", "Passages", element("small", "in alphabetical order")),
      ...passages.map((passage) => drawPassage(passage, passage.text)),
    ],
    filters: [{ name: "state", all: "Any state", choices: ["open", "rated"], values: (row) => [state(row)] }],
    actions: (row) => scales(row).map((scale) => drawScale(row, scale)),
    keys(row) {
      const [{ name, choices = [] } = {}] = missing(row);
      const cleared = Object.fromEntries(scales(row).map((scale) => [scale.name, null]));
      return {
        ...Object.fromEntries(choices.map(({ key, value }) => [key, () => rate(row, name, value)])),
        o: () => change(row, cleared, { advance: false }),
      };
    },
  };
}
