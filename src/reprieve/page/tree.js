// A strategy as a tree, each branch fetched when it is opened.
import { aside, capitals, counted, el, fill, glyph, number, percent } from "./dom.js";
import { attempt } from "./errors.js";
import { hiddenText } from "./widgets.js";

const MOST_PRINTED = 300;
const loaders = new WeakMap(); // For each branch, what fills it in.

const fetchBranch = (strategy, { board, missed }) => strategy.fetchBranch(new URLSearchParams({ board, missed }));

const missesText = (count) => counted(count, "miss", "misses");

// What the games that come this way cost, from their start, by the objective that was solved.
function cost({ rules, weighted }, { candidates, wins, score }) {
  const words = counted(candidates, "word");
  if (rules.objective === "wins") return `wins ${number(wins)} of ${words}${weighted ? `, ${percent(score)} by weight` : ""}`;
  if (rules.objective === "misses") return `${words}, ${score.toFixed(2)} misses on ${weighted ? "weighted " : ""}average`;
  return `${words}, at most ${missesText(score)}`;
}

function branch(strategy, node) {
  const { board, missed, letter, candidates, words, hidden, completed, score } = node;
  const hasLives = strategy.rules.objective === "wins";
  const listed = [...words, candidates > words.length + hidden && "…", hidden && hiddenText(hidden)].filter(Boolean).join(", ");
  const position = [el("code", { dir: "auto" }, capitals(board)), " ", missed && [el("s", { title: "missed" }, capitals(missed)), " "]];
  const found = (at, text, misses) => el("p", {}, at, hasLives ? `✓ ${text}` : [`${text}: `, aside(`${missesText(misses)} in all`)]);
  if (!letter) return el("p", {}, position, "✕ lost ", aside(listed));
  if (candidates === 1) return found(position, `only ${listed}`, score);
  const inside = el("div");
  const figures = aside(cost(strategy, node), candidates <= 4 && `: ${listed}`);
  const load = async () => {
    if (inside.firstChild) return;
    const [, ...children] = await fetchBranch(strategy, node);
    const completion = completed && found([], `${glyph(letter)} completes ${completed}`, [...missed].length);
    const unshown = children.reduce((rest, child) => rest - child.candidates, candidates - Boolean(completed));
    const branches = children.map((child) => branch(strategy, child));
    if (!inside.firstChild) fill(inside, completion, branches, unshown > 0 && el("p", {}, aside(hiddenText(unshown))));
  };
  const summary = el("summary", {}, position, "guess ", el("b", {}, glyph(letter)), " ", figures);
  const details = el("details", { ontoggle: () => details.open && !inside.firstChild && attempt(load)() }, summary, inside);
  loaders.set(details, load);
  return details;
}

async function open(details) {
  await loaders.get(details)();
  details.open = true;
}

export const drawTree = attempt(async (node, strategy, board) => {
  const wanted = strategy.id + board;
  if (node.dataset.drawn === wanted) return;
  Object.assign(fill(node).dataset, { wanted, drawn: "" });
  const [top] = await fetchBranch(strategy, { board, missed: "" });
  const root = branch(strategy, top);
  if (loaders.has(root)) await open(root);
  if (node.dataset.wanted === wanted) fill(node, root).dataset.drawn = wanted;
});

// Opens it a level at a time, as far as fits a few pages.
export async function unfold(node) {
  const lines = () => node.querySelectorAll("summary, p").length;
  for (let level; lines() < MOST_PRINTED && (level = node.querySelectorAll("details:not([open])")).length; ) {
    for (const details of level) if (lines() < MOST_PRINTED) await open(details);
  }
}
