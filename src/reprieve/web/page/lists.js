// The word list that every view uses, and the form that replaces it.
import { upload } from "./api.js";
import { attempt, byId, counted, el, fill, number } from "./dom.js";

export const current = { list: null };
const listeners = [];

export const onNewList = (listener) => listeners.push(listener);

export function adopt(list) {
  current.list = list;
  byId("list-name").textContent = `${list.name}, ${counted(list.words, "word")}`;
  byId("list-reset").hidden = list.id === "default";
  const skips = list.skipped.map(
    ({ reason, count, examples }) => `Skipped ${number(count)} (${reason}), such as ${examples.join(", ")}`,
  );
  const lines = [`Every view now uses ${byId("list-name").textContent}.`, ...skips, ...list.notes];
  fill(byId("list-report"), lines.map((line) => el("p", { class: "help" }, line)));
  // The list goes into the address, so that a reload keeps it.
  const query = list.id === "default" ? "" : `?list=${list.id}`;
  for (const link of document.querySelectorAll("nav a")) link.hash = link.dataset.view + query;
  if (!byId("explore").hidden) history.replaceState(null, "", `#explore${query}`);
  for (const listener of listeners) listener(list);
}

export function setUpLists(setup) {
  const form = byId("list-form");
  const { text, file, language, column, encoding, weighted } = form.elements;
  language.append(...setup.languages.map((code) => el("option", {}, code)));
  text.addEventListener("input", () => (file.value = ""));
  file.addEventListener("change", () => (text.value = ""));
  const send = attempt(async () => {
    const body = file.files[0] ?? new Blob([text.value]);
    if (!body.size) throw new Error("Paste some words, or choose a file that has some.");
    if (body.size > setup.upload_bytes) {
      throw new Error(`A list may have at most ${setup.upload_bytes >> 20} MiB here. The command line takes more.`);
    }
    const options = new URLSearchParams({ name: body.name?.slice(-200) ?? "your list", weighted: weighted.checked });
    for (const field of [language, column, encoding]) if (field.value) options.set(field.name, field.value);
    adopt(await upload(`lists?${options}`, body));
  });
  form.addEventListener("submit", (event) => (event.preventDefault(), send()));
  byId("list-reset").addEventListener("click", () => adopt(setup.list));
  adopt(setup.list);
}
