// Elements are built here. A string always becomes a text node, never markup.

export const byId = (id) => document.getElementById(id);

/** `name` is a tag and its classes, as in "span.badge.open". Children that are null or false are left out. */
export function element(name, ...children) {
  const [tag, ...classes] = name.split(".");
  const node = document.createElement(tag);
  node.classList.add(...classes);
  node.append(...children.flat().filter((child) => child !== null && child !== false));
  return node;
}

export function button(name, action, ...children) {
  const node = element(name, ...children);
  node.addEventListener("click", action);
  return node;
}

export const number = (value) => value.toLocaleString("en");

export const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
