// The first rows of a table, each column under the role that it was given.
import { el, option, table } from "./dom.js";

const ROLES = ["word", "clue", "category", "count", "ignored"];

// The options of the list's form that give the columns these roles.
function optionsFor(roles) {
  const place = (role) => (roles.includes(role) ? String(roles.indexOf(role) + 1) : "");
  return {
    column: [place("word"), place("count")].filter(Boolean).join(","),
    clue_column: place("clue") || "none",
    category_column: place("category") || "none",
    weighted: place("count") ? "" : "false",
  };
}

// A role that another column had is swapped with it. The words must stay somewhere.
function changed(roles, at, role) {
  const found = roles.map((old, place) => (place === at ? role : old === role && role !== "ignored" ? roles[at] : old));
  if (!found.includes("word")) found[at ? 0 : 1] = "word";
  return found;
}

export function rolesTable(columns, onChange) {
  const roles = columns.map(({ role }) => role);
  const head = ({ heading, role }, at) => {
    const onchange = ({ target }) => onChange(optionsFor(changed(roles, at, target.value)));
    const choice = el("select", { "aria-label": `The role of column ${heading || at + 1}`, onchange }, ROLES.map((one) => option(one)));
    choice.value = role;
    return el("th", {}, choice, heading && el("div", { dir: "auto" }, heading));
  };
  const row = (_, at) => el("tr", {}, columns.map(({ role, cells }) => el("td", { dir: "auto", class: role === "ignored" && "aside" }, cells[at])));
  return el("div", { class: "roles", tabindex: 0, role: "group", "aria-label": "The first rows" }, table(columns.map(head), (columns[0]?.cells ?? []).map(row)));
}
