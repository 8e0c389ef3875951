// A failed request says why, and can be made again.
import { byId, el, fill, holdTaps, sentence } from "./dom.js";

// The server names an option as `column`, and the page by the label of its field.
export const inOurWords = (text) =>
  text.replace(/`(\w+)(=False)?`/g, (_, name, off) => {
    const label = document.querySelector(`main > :not([hidden]) label:has([name="${name}"]) span`);
    return `“${label?.textContent ?? name}${off ? ": ignore" : ""}”`;
  });

export function showError(message, retry, label = "Try again") {
  byId("error").hidden = !message;
  fill(byId("error"), message && [el("p", {}, sentence(inOurWords(message))), retry && el("button", { onclick: () => (holdTaps(), retry()) }, label)]);
}

// An error may bring a better `remedy` than the same again. An action that was called off is no failure.
export function attempt(action) {
  return async function attempted(...given) {
    showError("");
    try {
      await action(...given);
    } catch (error) {
      if (error.name !== "AbortError") showError(error.message, ...(error.remedy ?? [() => attempted(...given)]));
    }
  };
}

// For a `catch`: what to offer if the server no longer has what was asked about.
export const ifGone = (label, action) => (error) => {
  throw error.status === 404 ? Object.assign(error, { remedy: [action, label] }) : error;
};
