// The dialog in which a question and its answer are reworded.

import { byId } from "./dom.js";

const dialog = byId("editor");
const form = dialog.querySelector("form");
const NAMES = ["question", "answer"];

const tidied = (text) => text.replace(/\s+/g, " ").trim();

function fill(wording) {
  for (const name of NAMES) form.elements[name].value = wording[name];
  form.elements.question.focus();
}

/** `onSave` gets the new wording, with null for what is as in `original`, and says whether it was taken. */
export function edit(original, wording, onSave) {
  form.elements.restore.onclick = () => fill(original);
  form.onsubmit = (event) => {
    event.preventDefault();
    const edits = {};
    for (const name of NAMES) {
      const text = (form.elements[name].value = tidied(form.elements[name].value));
      edits[name] = text === tidied(original[name]) ? null : text;
    }
    if (form.reportValidity() && onSave(edits)) dialog.close();
  };
  dialog.showModal();
  fill(wording);
}

form.elements.cancel.addEventListener("click", () => dialog.close());
form.elements.question.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing) return;
  event.preventDefault();
  form.requestSubmit();
});
