// The keys on the screen, and letters typed outside a field.
import { isLetter } from "./board.js";
import { el, fill, glyph } from "./dom.js";

export const isInField = (event) => event.target.matches("textarea, input, select");

// One stop for Tab. The arrows move within it.
export class Keyboard {
  #node;
  #onTap;
  #keys = new Map();

  constructor(node, onTap, onType) {
    [this.#node, this.#onTap] = [node, onTap];
    node.addEventListener("keydown", (event) => this.#move(event));
    document.addEventListener("keydown", (event) => {
      const isShortcut = (event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph");
      if (isInField(event) || isShortcut || (event.altKey && /^[a-z]$/i.test(event.key))) return;
      if (!node.offsetParent || !isLetter(event.key)) return;
      event.preventDefault(); // Or the browser might search the page for it.
      if (!event.repeat) onType(event.key);
    });
  }

  get alphabet() {
    return [...this.#keys.keys()].join("");
  }

  // The key that a typed letter stands for. An accent that the keys lack is dropped.
  letterFor(typed) {
    const small = typed.toLocaleLowerCase(this.#keys.has("ı") ? "tr" : "en").replace("ς", "σ");
    const parts = [...small.normalize("NFD")];
    const without = (mark) => parts.filter((part) => part !== mark).join("").normalize();
    return [small, ...parts.slice(1).map(without), parts[0]].find((form) => this.#keys.has(form));
  }

  setAlphabet(alphabet) {
    if (alphabet === this.alphabet) return;
    const focused = [...this.#keys].find(([, key]) => key === document.activeElement)?.[0];
    const key = (letter) => this.#keys.get(letter) ?? el("button", { onclick: () => this.#onTap(letter) }, glyph(letter));
    this.#keys = new Map([...alphabet].map((letter) => [letter, key(letter)]));
    fill(this.#node, [...this.#keys.values()]).classList.toggle("many", this.#keys.size > 28);
    this.#rest(this.#node.firstChild);
    if (focused) this.focus(focused);
  }

  // `states` has the letters in each state. A letter takes the first that names it.
  show(states, names = {}) {
    for (const [letter, key] of this.#keys) {
      const state = Object.keys(states).find((name) => states[name]?.includes(letter)) ?? "";
      key.className = `key ${state}`;
      key.setAttribute("aria-label", state ? `${letter}, ${names[state] ?? state}` : letter);
    }
  }

  focus(letter) {
    const key = this.#keys.get(letter) ?? this.#node.firstChild;
    this.#rest(key);
    key.focus({ preventScroll: true });
  }

  #rest(chosen) {
    for (const key of this.#keys.values()) key.tabIndex = key === chosen ? 0 : -1;
  }

  #move(event) {
    const keys = [...this.#keys.values()];
    const row = keys.filter((key) => key.offsetTop === keys[0].offsetTop).length;
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -row, ArrowDown: row }[event.key];
    const next = keys[keys.indexOf(event.target) + step];
    if (!next) return;
    event.preventDefault();
    this.#rest(next);
    next.focus();
  }
}

export const noSuchKey = (typed) => `There is no key ${glyph(typed)} in this game.`;
