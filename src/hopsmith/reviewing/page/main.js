// What both modes share: moving among the questions, marking one, and undoing.

import { blindMode } from "./blind.js";
import { decidingMode } from "./deciding.js";
import { button, byId, capitalised, counted, element, number } from "./dom.js";
import { createFilters } from "./filters.js";
import { createList } from "./list.js";
import { isFailing, request, save } from "./server.js";

const { name, rater, rows } = await request("questions").catch((error) => {
  byId("empty").textContent = error.message;
  throw error;
});
rows.forEach((row, position) => (row.position = position));

const mode = (rater ? blindMode : decidingMode)(change);
const filters = createFilters(mode, rows, refilter);
const showList = createList(drawRow);
const history = [];
// A row that is marked stays here until the filters change, so that the list never jumps.
let shown = rows;
let current;

function drawRow(row) {
  const { question } = mode.wording(row);
  const parts = [element("span.number", String(row.position + 1)), element("span.text", question)];
  const node = button(`div.row.${mode.state(row)}`, () => select(row), parts, element("span.sign"));
  return Object.assign(node, {
    role: "option",
    ariaSelected: String(row === current),
    title: mode.state(row),
  });
}

function draw() {
  const counts = Object.fromEntries(mode.states.map((state) => [state, 0]));
  for (const row of rows) counts[mode.state(row)] += 1;
  const tally = mode.states.map((state) => element(`span.${state}`, `${number(counts[state])} ${state}`));
  byId("tally").replaceChildren(...tally);
  Object.assign(byId("progress"), { max: rows.length, value: rows.length - counts.open });
  const total = counted(rows.length, "question");
  byId("count").textContent = shown.length < rows.length ? `${number(shown.length)} of ${total}` : total;
  byId("undo").disabled = !history.length;
  byId("empty").hidden = Boolean(current);
  document.querySelector("article").hidden = !current;
  showList(shown, shown.indexOf(current));
  if (!current) return;

  const [state, { question, answer }] = [mode.state(current), mode.wording(current)];
  byId("badges").replaceChildren(
    element("span", `Question ${current.position + 1}`),
    element(`span.badge.${state}`, capitalised(state)),
    ...mode.badges(current),
  );
  byId("question").textContent = question;
  byId("answer").textContent = answer;
  byId("notes").replaceChildren(...mode.notes(current));
  byId("actions").replaceChildren(...mode.actions(current));
}

async function drawDetails(row) {
  const parts = await request(`questions/${row.position}`).then(mode.details, (error) => [
    element("p.note.fail", error.message),
  ]);
  if (row === current) byId("details").replaceChildren(...parts);
}

function select(row) {
  if (row !== current) {
    current = row;
    byId("details").replaceChildren();
    byId("sheet").scrollTop = 0;
    if (row) drawDetails(row);
  }
  draw();
}

function move(rowsOn) {
  select(shown[Math.min(Math.max(shown.indexOf(current) + rowsOn, 0), shown.length - 1)]);
}

function refilter() {
  shown = filters.matching();
  select(shown.includes(current) ? current : shown[0]);
}

function setMark(row, mark) {
  // A file of refused candidates may hold one question twice.
  for (const other of rows) if (other.id === row.id) other.mark = mark;
  save(row.position, mark);
}

/** While a save is failing, no more work is taken on that might be lost. */
function mayChange() {
  if (isFailing()) byId("failure").animate({ opacity: [0.3, 1] }, 300);
  return !isFailing();
}

/** Returns whether the change was taken. */
function change(row, fields, { advance = true } = {}) {
  if (!mayChange()) return false;
  history.push({ row, mark: row.mark });
  setMark(row, { ...row.mark, ...fields });
  move(advance ? 1 : 0);
  return true;
}

function undo() {
  if (!history.length || !mayChange()) return;
  const { row, mark } = history.pop();
  setMark(row, mark);
  if (!shown.includes(row)) {
    filters.clear();
    shown = rows;
  }
  select(row);
}

const moves = {
  j: () => move(1),
  k: () => move(-1),
  arrowdown: () => move(1),
  arrowup: () => move(-1),
  home: () => move(-Infinity),
  end: () => move(Infinity),
};
const commands = { u: undo, f: filters.nextState, "/": () => byId("search").select() };

addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing || byId("editor").open) return;
  const key = event.key.toLowerCase();
  if (event.target === byId("search")) {
    if (key === "enter" || key === "escape") {
      event.preventDefault(); // Escape would empty the box
      event.target.blur();
    }
    return;
  }
  // An open menu needs the arrows, but a letter is always a command.
  if (event.target.closest("select") && key.length > 1) return;
  const action = moves[key] ?? commands[key] ?? (current && mode.keys(current)[key]);
  if (!action) return;
  event.preventDefault();
  byId("sheet").focus();
  // A key that is held down must not mark questions that nobody has read.
  if (!event.repeat || key in moves) action();
});

byId("undo").addEventListener("click", undo);
byId("empty").textContent = "No question matches these filters.";
byId("name").textContent = rater ? `${name} by ${rater}` : name;
document.title = `${name} – hopsmith`;
select(rows.find((row) => mode.state(row) === "open") ?? rows[0]);
byId("sheet").focus();
