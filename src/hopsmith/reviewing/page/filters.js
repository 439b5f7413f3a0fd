// The search box, and a menu for each of a mode's ways to group its rows.

import { byId, capitalised, element } from "./dom.js";

const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

export function createFilters(mode, rows, onChange) {
  const search = byId("search");
  const menus = mode.filters.flatMap(({ name, all, values, choices }) => {
    const found = choices ?? [...new Set(rows.flatMap(values))].sort();
    if (found.length < 2 && rows.every((row) => values(row).length === found.length)) return [];
    const options = found.map((value) => new Option(capitalised(value), value));
    const menu = element(`select.${name}`, new Option(all, ""), options);
    menu.ariaLabel = capitalised(name);
    return [{ menu, values }];
  });
  byId("filters").append(...menus.map(({ menu }) => menu));
  byId("filters").addEventListener("input", onChange);

  return {
    matching() {
      const words = folded(search.value).split(/\s+/).filter(Boolean);
      const chosen = menus.filter(({ menu }) => menu.value);
      const hasWords = (row) => {
        const { question, answer } = mode.wording(row);
        const text = folded(`${question} ${answer}`);
        return words.every((word) => text.includes(word));
      };
      return rows.filter(
        (row) =>
          chosen.every(({ menu, values }) => values(row).includes(menu.value)) &&
          (!words.length || hasWords(row)),
      );
    },
    clear() {
      for (const field of [search, ...menus.map(({ menu }) => menu)]) field.value = "";
    },
    nextState() {
      const [{ menu }] = menus;
      menu.selectedIndex = (menu.selectedIndex + 1) % menu.length;
      onChange();
    },
  };
}
