// "Show all": every known word that fits the position.
import { Latest, post } from "./api.js";
import { byId, counted, el, fill, help, onClick, sentence } from "./dom.js";
import { asWritten, withList } from "./lists.js";
import { hiddenText, rough } from "./widgets.js";

// Each block is one piece of text, and the browser lays out only those in view.
const ROWS_IN_A_BLOCK = 120;
const latest = new Latest();
const [dialog, form, list] = ["found", "found-form", "found-words"].map(byId);
let asked;

export function setUpFound() {
  form.addEventListener("input", update);
  form.addEventListener("submit", (event) => event.preventDefault());
  onClick("found-close", () => dialog.close());
  dialog.addEventListener("close", () => (latest.signal(), fill(list)));
  addEventListener("hashchange", () => dialog.close());
}

export function showAll(position) {
  asked = position;
  form.elements.contains.value = "";
  dialog.showModal();
  update();
}

function blocks({ words }) {
  const rows = words.map(({ word, probability }) => `${asWritten(word)}\u2003${rough(probability)}`);
  const block = (_, at) => el("p", { class: "block" }, rows.slice(at * ROWS_IN_A_BLOCK, (at + 1) * ROWS_IN_A_BLOCK).join("\n"));
  return Array.from({ length: Math.ceil(rows.length / ROWS_IN_A_BLOCK) }, block);
}

const howMany = ({ count, hidden }) =>
  `${count ? counted(count, "word fits", "words fit") : "No known word fits"}${hidden ? `, and ${hiddenText(hidden)}` : ""}.`;

async function update() {
  const [signal, { sort, contains }] = [latest.signal(), form.elements];
  byId("found-count").textContent = "Looking…";
  try {
    const found = await withList((list) => post("find", { ...asked, sort: sort.value, contains: contains.value, list }, signal));
    const part = (one) => [el("h2", {}, el("code", {}, [...one.board].join(" "))), help(howMany(one)), blocks(one)];
    byId("found-count").textContent = found.parts.length ? "No whole phrase is known. These fit its words." : howMany(found);
    fill(list, el("div", {}, blocks(found), found.parts.map(part)));
    list.scrollTop = 0;
  } catch (error) {
    if (signal.aborted) return;
    byId("found-count").textContent = sentence(error.message);
    fill(list);
  }
}
