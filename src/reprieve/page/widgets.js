// The small parts that several views show: bars, verdicts, lists of words and the gallows.
import { counted, el, svg } from "./dom.js";

const OPEN_LETTERS = 13;

export const livesText = (count) => counted(count, "life", "lives");
export const livesLeft = (count) => `${livesText(Math.max(count, 0))} left`;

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

export const hiddenText = (count) => `${counted(count, "offensive word is", "offensive words are")} hidden`;

export const chips = (words, more = 0, hidden = 0) =>
  el("ul", { class: "chips" }, words.map((word) => el("li", { dir: "auto" }, word)), more > hidden && el("li", {}, "…"), hidden > 0 && el("li", {}, hiddenText(hidden)));
