// The clue, the language, and the switch to proved play.
import { byId, el } from "./dom.js";
import { onNewList } from "./lists.js";

const PAUSE_MS = 600;
const NAMES = new Intl.DisplayNames("en", { type: "language" });

// Browsers take "sh" for Serbian alone.
const nameOf = (code) => (code === "sh" ? "Serbo-Croatian" : NAMES.of(code));

export class Options {
  #clue;
  #language;
  #listed;
  #note;
  #timer;

  constructor(node, languages, onChange) {
    node.append(byId("options").content.cloneNode(true));
    [this.#listed, this.#clue, this.#language] = ["listed", "clue", "language"].map((name) => node.querySelector(`[name=${name}]`));
    this.#note = node.querySelector("[role=status]");
    const named = languages.map((code) => el("option", { value: code }, nameOf(code)));
    this.#language.append(...named.sort((one, other) => one.text.localeCompare(other.text)));
    const tell = (delay) => {
      clearTimeout(this.#timer);
      this.#timer = setTimeout(onChange, delay);
    };
    this.#listed.addEventListener("change", onChange);
    this.#clue.addEventListener("input", () => tell(PAUSE_MS));
    this.#clue.addEventListener("keydown", (event) => event.key === "Enter" && !event.isComposing && tell(0));
    // The arrows pass through other languages, and each one asked for would be prepared.
    this.#language.addEventListener("change", () => tell(PAUSE_MS));
    onNewList(() => this.set({ listed: this.#listed.checked }));
  }

  set({ clue = "", language = "", listed = false }) {
    this.#clue.value = clue.slice(0, this.#clue.maxLength);
    this.#language.value = language;
    if (!this.#language.value) this.#language.value = ""; // An unknown code would select nothing.
    this.#listed.checked = listed;
  }

  // The choices as they stand. A change that was yet to be told of is in them, and so is not told.
  take() {
    clearTimeout(this.#timer);
    return { clue: this.#clue.value.trim(), language: this.#language.value, listed: this.#listed.checked };
  }

  showUnderstanding(advice) {
    const text = advice?.clue_understood === false ? "The clue means nothing to the advisor, and changes nothing." : "";
    if (this.#note.textContent !== text) this.#note.textContent = text;
  }
}

// What a request says of the choices. Proved play takes neither a clue nor a language.
export const forAdvisor = ({ clue, language, listed }) => (listed ? {} : { clue: clue || null, language: language || null });
