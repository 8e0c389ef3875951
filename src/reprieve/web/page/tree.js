// A strategy as a tree, each branch fetched when it is opened.
import { get } from "./api.js";
import { attempt, capitals, el, fill, number } from "./dom.js";

const fetchBranch = (strategy, { board, missed }) =>
  get(`strategies/${strategy}/branch?${new URLSearchParams({ board, missed })}`);

function branch(strategy, node) {
  const { board, missed, letter, candidates, wins, words } = node;
  const listed = words.join(", ") + (candidates > words.length ? ", …" : "");
  const position = [el("code", {}, capitals(board)), missed && el("s", { title: "missed" }, capitals(missed))];
  if (!letter) return el("p", {}, position, "✕ lost", el("span", { class: "aside" }, listed));
  if (candidates === 1) return el("p", {}, position, `✓ only ${listed}`);
  const score = `wins ${number(wins)} of ${number(candidates)}${candidates <= 4 ? `: ${listed}` : ""}`;
  const inside = el("div");
  const summary = el("summary", {}, position, "guess ", el("b", {}, capitals(letter)), el("span", { class: "aside" }, score));
  const open = attempt(async ({ target }) => {
    if (!target.open || inside.firstChild) return;
    const [, ...children] = await fetchBranch(strategy, node);
    const finished = candidates - children.reduce((sum, child) => sum + child.candidates, 0);
    fill(inside, children.map((child) => branch(strategy, child)), finished > 0 && el("p", {}, `✓ ${capitals(letter)} completes ${finished}`));
  });
  return el("details", { ontoggle: open }, summary, inside);
}

export const drawTree = attempt(async (node, strategy, board) => {
  node.dataset.wanted = strategy + board;
  const [top] = await fetchBranch(strategy, { board, missed: "" });
  if (node.dataset.wanted === strategy + board) fill(node, branch(strategy, top)).firstChild.open = true;
});
