// Building the page. Text is only ever added as text, so no word can become markup.

export const byId = (id) => document.getElementById(id);

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value !== false && value !== undefined) node.setAttribute(name, value);
  }
  return fill(node, ...children);
}

export function fill(node, ...children) {
  node.replaceChildren(...children.flat(2).filter((child) => child || child === 0));
  return node;
}

export const el = (tag, attributes = {}, ...children) =>
  filled(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export function table(headings, rows, attributes = {}) {
  const head = headings.map((text) => (text.nodeType ? text : el("th", {}, text)));
  const body = el("table", attributes, el("thead", {}, el("tr", {}, head)), el("tbody", {}, rows));
  return el("div", { class: "scroll" }, body);
}

export const number = (value) => value.toLocaleString("en");
export const counted = (count, one, many = `${one}s`) => `${number(count)} ${count === 1 ? one : many}`;

// It never rounds to all or to nothing.
export function percent(share) {
  if (share <= 0 || share >= 1) return share <= 0 ? "0%" : "100%";
  return `${Math.min(Math.max(100 * share, 0.1), 99.9).toFixed(1)}%`;
}

// Letters such as ß and ı stay small, as their capitals would read as other letters.
export const capitals = (text) =>
  [...text].map((mark) => (mark.toUpperCase().toLowerCase() === mark ? mark.toUpperCase() : mark)).join("");

export function showError(message) {
  byId("error").hidden = !message;
  byId("error").textContent = message ? message[0].toUpperCase() + message.slice(1) : "";
}

// Wraps an action so that its failure is shown. One that was called off is no failure.
export const attempt = (action) => async (...given) => {
  showError("");
  try {
    await action(...given);
  } catch (error) {
    if (error.name !== "AbortError") showError(error.message);
  }
};
