// Building the page. Text is only ever added as text, so no word can become markup.

export const DOUBLE_TAP_MS = 450;

export const byId = (id) => document.getElementById(id);
export const onClick = (id, action) => byId(id).addEventListener("click", () => isOff(id) || action());
export const onSubmit = (id, action) => byId(id).addEventListener("submit", (event) => (event.preventDefault(), action()));

// A button that is off keeps its place and the focus, so that a doubled tap or Enter meets nothing else.
export const turnOff = (id, off) => byId(id).setAttribute("aria-disabled", Boolean(off));
export const isOff = (id) => byId(id).getAttribute("aria-disabled") === "true";

// After a tap that rearranges the page, its double would land on something that was not aimed at.
export function holdTaps() {
  document.body.style.pointerEvents = "none";
  setTimeout(() => (document.body.style.pointerEvents = ""), DOUBLE_TAP_MS);
}

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value !== false && value !== undefined) node.setAttribute(name, value);
  }
  return fill(node, ...children);
}

export function fill(node, ...children) {
  node.replaceChildren(...children.flat(3).filter((child) => child || child === 0));
  return node;
}

// For a node that is read aloud when it changes, or that may hold the focus.
export function refill(node, ...children) {
  const fresh = fill(node.cloneNode(), ...children);
  if (!fresh.isEqualNode(node)) node.replaceChildren(...fresh.childNodes);
}

export const el = (tag, attributes = {}, ...children) =>
  filled(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

let lastSaved;
export function saveFile(name, contents, type) {
  URL.revokeObjectURL(lastSaved);
  lastSaved = URL.createObjectURL(new Blob([contents], { type }));
  el("a", { href: lastSaved, download: name }).click();
}

export function table(headings, rows, attributes = {}) {
  const head = headings.map((text) => (text.nodeType ? text : el("th", {}, text)));
  return el("table", attributes, el("thead", {}, el("tr", {}, head)), el("tbody", {}, rows));
}

export const help = (...text) => el("p", { class: "help" }, text);
export const aside = (...text) => el("span", { class: "aside" }, text);
export const quote = (word) => el("bdi", { class: "quoted" }, word);
export const option = (value, text = value) => el("option", { value }, text);

export const number = (value) => value.toLocaleString("en");
export const counted = (count, one, many = `${one}s`) => `${number(count)} ${count === 1 ? one : many}`;
export const sentence = (text) => text.replace(/^[a-z]+ /, (word) => word[0].toUpperCase() + word.slice(1)).replace(/[^.?]$/, "$&.");

// It never rounds to all or to nothing.
export function percent(share) {
  if (share <= 0 || share >= 1) return share <= 0 ? "0%" : "100%";
  return `${Math.min(Math.max(100 * share, 0.1), 99.9).toFixed(1)}%`;
}

// Letters such as ß and ı stay small, as their capitals would read as other letters.
export const capitals = (text) =>
  [...text].map((mark) => (mark.toUpperCase().toLowerCase() === mark ? mark.toUpperCase() : mark)).join("");

// A vowel sign or a tone mark needs something to sit on.
export const glyph = (letter) => capitals(letter).replace(/^\p{M}/u, "◌$&");

const LANGUAGES = new Intl.DisplayNames("en", { type: "language" });

// Browsers take "sh" for Serbian alone.
export const languageName = (code) => (code === "sh" ? "Serbo-Croatian" : LANGUAGES.of(code));

export const languageOptions = (codes) =>
  codes.map((code) => option(code, languageName(code))).sort((one, other) => one.text.localeCompare(other.text));
