// Requests to the server. Changes are sent one at a time, in order, until each is on disk.

import { byId, element } from "./dom.js";

const RETRY_MS = 3000;
const PATIENCE_MS = 15000;
const waiting = [];
let sending = false;
let retry;

export async function request(path, options = {}) {
  const response = await fetch(path, { ...options, signal: AbortSignal.timeout(PATIENCE_MS) }).catch(() => {
    throw new Error(
      "hopsmith review does not answer. If it has stopped, start it again and go on in the new page.",
    );
  });
  if (!response.ok) throw new Error(await response.text());
  return response.status === 204 ? null : response.json();
}

export const isFailing = () => !byId("failure").hidden;

export function save(position, mark) {
  waiting.push({ position, mark });
  send();
}

async function send() {
  if (sending) return;
  sending = true;
  clearTimeout(retry);
  if (!isFailing()) byId("saving").textContent = "Saving…";
  try {
    while (waiting.length) {
      const { position, mark } = waiting[0];
      const headers = { "Content-Type": "application/json" };
      await request(`questions/${position}`, { method: "PUT", headers, body: JSON.stringify(mark) });
      waiting.shift();
    }
    byId("saving").textContent = "Saved";
    byId("failure").hidden = true;
  } catch (error) {
    showFailure(error.message);
    retry = setTimeout(send, RETRY_MS);
  }
  sending = false;
}

function showFailure(cause) {
  const lines = waiting.map(({ position, mark }) => {
    const given = Object.entries(mark).filter(([, value]) => value !== null);
    const values = given.map(([name, value]) => `${name}: ${value}`).join(", ");
    return `Question ${position + 1} – ${values || "cleared"}`;
  });
  // Left as it is between tries, so that its text can be selected and copied.
  if (byId("waiting").textContent !== lines.join("")) {
    byId("waiting").replaceChildren(...lines.map((line) => element("li", line)));
  }
  byId("cause").textContent = cause;
  byId("saving").textContent = "Not saved";
  byId("failure").hidden = false;
}

byId("retry").addEventListener("click", send);
addEventListener("beforeunload", (event) => {
  if (waiting.length) event.preventDefault();
});
