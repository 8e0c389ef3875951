// The small parts that several views show: bars, verdicts and lists of words.
import { counted, el } from "./dom.js";

const OPEN_LETTERS = 13;

export const livesText = (count) => counted(count, "life", "lives");
export const livesLeft = (count) => `${livesText(Math.max(count, 0))} left`;

// An estimate is never finer than a whole percent, and never certain.
export const rough = (share) => (share < 0.005 ? "<1%" : `${Math.min(Math.round(100 * share), 99)}%`);
export const about = (share) => (share < 0.005 ? "under 1%" : `about ${rough(share)}`);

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

export const hiddenText = (count) => `${counted(count, "offensive word is", "offensive words are")} hidden`;

export const chips = (words, more = 0, hidden = 0) =>
  el("ul", { class: "chips" }, words.map((word) => el("li", { dir: "auto" }, word)), more > hidden && el("li", {}, "…"), hidden > 0 && el("li", {}, hiddenText(hidden)));

// For a link to this page that others may not reach.
export const reachNote = () =>
  /^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname) && [
    "This address works on this machine only.",
    !globalThis.backend && [" For others to reach it, start ", el("code", {}, "reprieve serve --host 0.0.0.0"), " and open it by the machine’s address."],
  ];
