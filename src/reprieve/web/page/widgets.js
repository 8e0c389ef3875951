// The parts that several views show: boards, keyboards, bars and the gallows.
import { capitals, counted, el, fill, svg } from "./dom.js";

export const BLANK = "_";
const MOST_PLACES = 200;
const OPEN_LETTERS = 13;

// "4 3" is a phrase of two words, and "4-3" has a hyphen.
export function blankBoard(shape) {
  const tidy = shape.trim().replace(/[\s,]+/g, " ");
  const board = /^[1-9]\d?([ -][1-9]\d?)*$/.test(tidy) && tidy.replace(/\d+/g, (n) => BLANK.repeat(n));
  if (!board || board.length > MOST_PLACES) {
    throw new Error("Give the number of letters, such as 6, or 4 3 for a phrase.");
  }
  return board;
}

export const shapeOf = (board) => board.replace(/[^ -]+/g, (run) => [...run].length);
export const livesLeft = (count) => `${counted(count, "life", "lives")} left`;

export function withMark(board, place, mark) {
  return [...board].map((old, at) => (at === place ? mark : old)).join("");
}

// `slot(mark, place)` makes the element for each place that is not a space.
export function drawBoard(node, board, slot) {
  const words = [[]];
  [...board].forEach((mark, place) => (mark === " " ? words.push([]) : words.at(-1).push(slot(mark, place))));
  node.style.setProperty("--places", Math.max(...words.map((word) => word.length)));
  fill(node, words.map((word) => el("div", { class: "word" }, word)));
}

export const slotText = (mark) => (mark === BLANK ? "" : capitals(mark));
export const slotClass = (mark) => (mark === BLANK ? "slot" : "slot known");

// The letter of `alphabet` that a key or a typed capital stands for.
export function letterFor(typed, alphabet) {
  const forms = [typed.toLowerCase(), typed.toLocaleLowerCase("tr"), typed.replace("ς", "σ")];
  return forms.find((form) => [...alphabet].includes(form));
}

// One stop for Tab. The arrows move within it, and typing a letter presses its key.
export class Keyboard {
  #node;
  #keys = new Map();

  constructor(node, onPress) {
    this.#node = node;
    this.onPress = onPress;
    node.addEventListener("keydown", (event) => this.#move(event));
    document.addEventListener("keydown", (event) => this.#type(event));
  }

  get alphabet() {
    return [...this.#keys.keys()].join("");
  }

  setAlphabet(alphabet) {
    if (alphabet === this.alphabet) return;
    const hadFocus = this.#node.contains(document.activeElement);
    const key = (letter) => el("button", { onclick: () => this.onPress(letter) }, capitals(letter));
    this.#keys = new Map([...alphabet].map((letter) => [letter, key(letter)]));
    fill(this.#node, [...this.#keys.values()]);
    this.#rest(this.#node.firstChild);
    if (hadFocus) this.focus();
  }

  show({ board, missed, suggested }) {
    for (const [letter, key] of this.#keys) {
      const state = missed.includes(letter) ? "missed" : board.includes(letter) ? "found" : letter === suggested ? "suggested" : "";
      key.className = `key ${state}`;
      key.setAttribute("aria-label", state ? `${letter}, ${state}` : letter);
    }
  }

  focus() {
    this.#node.querySelector('[tabindex="0"]')?.focus({ preventScroll: true });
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

  #type(event) {
    const isTaken = event.target.matches("textarea, select, input:not([type=radio], [type=checkbox])");
    if (isTaken || event.ctrlKey || event.metaKey || event.altKey || !this.#node.offsetParent) return;
    const letter = letterFor(event.key, this.alphabet);
    if (!letter) return;
    event.preventDefault();
    if (!event.repeat) this.onPress(letter);
  }
}

// Solid up to `sure`, and hatched from there to `most`.
export function bar(sure, most = sure) {
  const part = (kind, share) => {
    const node = el("span", { class: kind });
    node.style.width = `${100 * share}%`;
    return node;
  };
  return el("span", { class: "bar", "aria-hidden": true }, part("sure", sure), part("open", most - sure));
}

export const verdict = (tile, ...lines) =>
  el("div", { class: "verdict" }, el("span", { class: "tile" }, tile), el("div", {}, lines));

export const ending = (isWon) => verdict(isWon ? "✓" : "✕", el("p", { class: "figure" }, isWon ? "Solved" : "No lives left"));

// The first letters, and the rest behind a summary that stays as open as it is in `node`.
export function folded(letters, draw, node) {
  const rest = letters.slice(OPEN_LETTERS);
  const open = node.querySelector("details")?.open ?? false;
  return [
    draw(letters.slice(0, OPEN_LETTERS)),
    rest.length > 0 && el("details", { class: "more", open }, el("summary", {}, counted(rest.length, "more letter")), draw(rest)),
  ];
}

const LIMBS = [
  "M140 48a20 20 0 1 0 .01 0",
  "M140 88v52",
  "M140 102l-26 24",
  "M140 102l26 24",
  "M140 140l-22 38",
  "M140 140l22 38",
];
const FACES = {
  lost: "M129 61l7 7m0-7l-7 7M144 61l7 7m0-7l-7 7M133 79q7-5 14 0",
  worried: "M133 64v2M147 64v2M134 78h12",
};

export function gallows(missed, lives) {
  const drawn = missed >= lives ? 6 : Math.min(Math.ceil((6 * missed) / lives), 5);
  return svg(
    "svg",
    { class: "gallows", viewBox: "0 0 200 215", role: "img", "aria-label": `${missed} of ${lives} lives lost` },
    svg("path", { class: "rope", d: "M140 16v32" }),
    svg("path", { class: "frame", d: "M14 204h120M46 204V14h104M46 52l38-38M46 178l-22 26M46 178l22 26" }),
    LIMBS.map((d, limb) => svg("path", { class: limb < drawn ? "limb" : "ghost", d })),
    drawn > 0 && svg("path", { class: "face", d: drawn === 6 ? FACES.lost : FACES.worried }),
  );
}

export const chips = (words, more = 0) =>
  el("ul", { class: "chips" }, words.map((word) => el("li", {}, word)), more > 0 && el("li", {}, "…"));
