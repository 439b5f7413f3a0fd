// The list of questions. Only the rows in sight are in the document, so its length costs nothing.

import { byId } from "./dom.js";

const SPARE_ROWS = 4;

export function createList(drawRow) {
  const [frame, content] = [byId("list"), byId("rows")];
  const height = parseFloat(getComputedStyle(frame).getPropertyValue("--row-height"));
  let rows = [];

  function draw() {
    const first = Math.max(Math.floor(frame.scrollTop / height) - SPARE_ROWS, 0);
    const count = Math.ceil(frame.clientHeight / height) + 2 * SPARE_ROWS;
    content.style.paddingTop = `${first * height}px`;
    content.replaceChildren(...rows.slice(first, first + count).map(drawRow));
  }

  frame.addEventListener("scroll", draw);
  new ResizeObserver(draw).observe(frame);

  /** Show these rows, with the one at `at` and the next in sight. */
  return function show(shown, at) {
    rows = shown;
    content.style.paddingTop = "0";
    content.style.height = `${rows.length * height}px`;
    const least = (at + 2) * height - frame.clientHeight;
    frame.scrollTop = Math.min(Math.max(frame.scrollTop, least), at * height);
    draw();
  };
}
