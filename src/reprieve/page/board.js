// Boards: as text, and as rows of slots.
import { el, fill, glyph } from "./dom.js";

export const BLANK = "_";
const MOST_IN_A_ROW = 20;
const TAPPED_PIXELS = 33; // Of a board's width, for each slot that a finger must hit.

export const isLetter = (mark) => /^[\p{L}\p{M}]$/u.test(mark);
export const blanked = (board) => board.replace(/[\p{L}\p{M}]/gu, BLANK);
export const withMark = (board, places, mark) => [...board].map((old, at) => (places.includes(at) ? mark : old)).join("");
export const placesOf = (board, mark) => [...board].flatMap((own, at) => (own === mark ? [at] : []));
export const isRightToLeft = (text) => /[\p{sc=Hebrew}\p{sc=Arabic}]/u.test(text);

export const mostToTap = (node) => Math.min(Math.floor(node.clientWidth / TAPPED_PIXELS) || MOST_IN_A_ROW, MOST_IN_A_ROW);

// `slot(mark, place)` makes the element for each place that is not a space. A word shrinks to fit
// its line, and one that would get too small goes on in further rows, each of which says so.
export function drawBoard(node, board, slot, keys = board, most = MOST_IN_A_ROW) {
  const words = [[]];
  [...board].forEach((mark, place) => (mark === " " ? words.push([]) : words.at(-1).push(slot(mark, place))));
  const rows = words.flatMap((word) => {
    const count = word.length <= most ? Math.min(word.length, 1) : Math.ceil(word.length / Math.max(most - 1, 1));
    const size = Math.ceil(word.length / count);
    const kind = (row) => (count === 1 ? "word" : `word part${row < count - 1 ? " continued" : ""}`);
    return Array.from({ length: count }, (_, row) => el("div", { class: kind(row) }, word.slice(row * size, (row + 1) * size)));
  });
  const longest = Math.max(...rows.map((row) => row.children.length + row.classList.contains("part")));
  node.style.setProperty("--places", Math.max(longest, Math.min(0.7 * board.length, 16, most)));
  node.dir = isRightToLeft(keys) ? "rtl" : "ltr";
  fill(node, rows);
}

export const slotText = (mark) => (mark === BLANK ? "" : glyph(mark));
export const slotClass = (mark) => (mark === BLANK ? "slot" : isLetter(mark) ? "slot known" : "slot shown");

// A board on which the places of `letter` are tapped. The focus stays on its place.
export function drawTappable(node, board, letter, onTap, keys) {
  const focused = node.contains(document.activeElement) && document.activeElement.dataset.place;
  const slot = (mark, place) => {
    const isOpen = Boolean(letter) && (mark === BLANK || mark === letter);
    const label = `Place ${place + 1}${isOpen || mark === BLANK ? "" : `: ${mark}`}`;
    const attributes = { "aria-label": label, "aria-pressed": isOpen && String(mark === letter), disabled: !isOpen };
    const onclick = () => onTap(withMark(board, [place], mark === BLANK ? letter : BLANK));
    return el("button", { class: slotClass(mark), "data-place": place, onclick, ...attributes }, slotText(mark));
  };
  const drawn = JSON.stringify([board, letter, mostToTap(node)]);
  if (node.dataset.drawn === drawn) return; // A tap that has begun must find its button still there.
  node.dataset.drawn = drawn;
  drawBoard(node, board, slot, keys, mostToTap(node));
  if (focused) node.querySelector(`[data-place="${focused}"]`)?.focus();
}
