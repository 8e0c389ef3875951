// Explore: solving a whole list.
import { writeAddress } from "./address.js";
import { Latest, download, stream } from "./api.js";
import { drawChart } from "./chart.js";
import { aside, byId, capitals, counted, el, fill, isOff, number, onClick, onSubmit, option, turnOff } from "./dom.js";
import { attempt, ifGone } from "./errors.js";
import { drawReport, sendIfChanged, setUpListForm } from "./listform.js";
import { current, withList } from "./lists.js";
import { isSame, kept, keptForm } from "./store.js";
import { drawTree, unfold } from "./tree.js";
import { hiddenText, livesText } from "./widgets.js";

const MOST_BOARDS = 100;
const form = byId("explore-form");
const latest = new Latest();
// `of` is what the results are of: the list and the rules as they were then.
const [state, set] = kept("explore", { of: null, results: [], done: null, start: "" });
let choices, put, progress;

export function setUp(setup) {
  [form.elements.lives.max, form.elements.seconds.max] = [setup.most_lives, setup.survey_seconds];
  [choices, put] = keptForm(form, { objective: "wins", lives: String(setup.lives), given: "", seconds: "120" }, drawStatus);
  setUpListForm(setup, drawList);
  onSubmit("explore-form", () => isOff("explore-run") || run());
  onClick("explore-cancel", () => (latest.signal(), (progress = null), drawStatus()));
  onClick("explore-download", attempt(save));
  onClick("explore-print", attempt(async () => (await unfold(byId("explore-tree")).catch(orSolveAgain), print())));
  byId("explore-start").addEventListener("change", ({ target }) => (set({ start: target.value }), openTree()));
  addEventListener("resize", drawResults);
}

export function show() {
  drawList();
  drawResults();
  drawStrategy();
}

function drawList() {
  writeAddress("explore");
  drawReport();
  drawStatus();
}

// Lives count only for wins. The other objectives play each game to its end.
function rules() {
  const { objective, lives, given } = choices;
  return { objective, given, ...(objective === "wins" && { lives: Number(lives) }) };
}

function about() {
  const { name, weighted, rules: { objective, lives, given } } = state.of;
  const goal = { wins: `most wins with ${lives && livesText(lives)}`, misses: "fewest misses", "worst-case": "best worst case" }[objective];
  return [name, weighted && "weighted", goal, given && `${capitals(given)} given`].filter(Boolean).join(" · ");
}

const run = attempt(async () => {
  const signal = latest.signal();
  const tell = (text) => ((progress = text), drawStatus());
  const onLine = (line) => {
    if (line.error) throw new Error(line.error);
    if (line.progress?.length) tell(`Length ${line.progress.length}: ${number(line.progress.nodes)} positions searched`);
    if (line.result) add(line.result);
    if (line.done) set({ done: line.done });
  };
  try {
    tell("Starting…");
    await sendIfChanged();
    signal.throwIfAborted();
    const { id, name, weighted, lengths } = current.list;
    const of = { id, name, lengths: lengths.length, rules: rules(), weighted: weighted && choices.objective !== "worst-case" };
    set({ of, results: [], done: null, start: "" });
    drawResults();
    drawStrategy();
    await withList((list) => stream("strategies", { ...of.rules, list, time_limit: Number(choices.seconds) }, signal, onLine));
    if (!state.done) throw new Error("The server stopped before the search was done.");
    drawStrategy();
  } finally {
    if (!signal.aborted) tell(null);
  }
});

// Given letters can split a length into thousands of boards. The commonest come first.
function add(result) {
  const boards = result.boards.filter((board) => board.includes("_")).slice(0, MOST_BOARDS);
  set({ results: [...state.results, { ...result, boards }].sort((one, other) => one.length - other.length) });
  drawResults();
}

const orSolveAgain = ifGone("Solve it again", () => (state.of.id === current.list.id && put({ ...state.of.rules }), run()));

function status() {
  const { of, done, results } = state;
  const open = results.filter((result) => !result.proved).length;
  if (!of) return `Solve every length of ${current.list.name}, to see how far best play beats guessing the commonest letter.`;
  if (of.id !== current.list.id || !isSame(of.rules, rules())) return `The results below are from before: ${about()}. Solve the list for new ones.`;
  if (!done) return `Stopped after ${results.length} of ${counted(of.lengths, "length")}.`;
  return open ? `Done, with ${counted(open, "length")} not proved in time.` : "✓ Done. Every length is proved.";
}

function drawStatus() {
  form.elements.lives.disabled = choices.objective !== "wins";
  turnOff("explore-run", progress);
  turnOff("explore-cancel", !progress);
  Object.assign(byId("explore-progress"), { hidden: !progress, max: state.of?.lengths ?? 1, value: state.results.length });
  byId("explore-status").textContent = progress ?? status();
}

function drawResults() {
  byId("explore-chart").hidden = !state.results.length;
  if (state.results.length && !byId("explore").hidden) drawChart(byId("explore-chart"), state.results, state.of, about());
}

function drawStrategy() {
  const { done, results, of } = state;
  byId("explore-done").hidden = !done;
  if (!done) return;
  for (const node of document.querySelectorAll("[data-about]")) node.textContent = about();
  const boards = results.flatMap((result) => result.boards);
  const name = (board) => (/^_+$/.test(board) ? counted(board.length, "letter") : [...capitals(board).replaceAll(" ", "/")].join(" "));
  fill(byId("explore-start"), boards.map((board) => option(board, name(board))));
  byId("explore-start").value = state.start || (boards.includes("_____") ? "_____" : boards[0]);
  const item = ({ word, misses, lost }) => el("li", {}, el("bdi", {}, word), aside(lost && of.rules.lives ? `${misses}, lost` : misses));
  fill(byId("explore-hardest"), done.hardest.map(item)).style.setProperty("--longest", Math.max(...done.hardest.map(({ word }) => word.length)));
  byId("explore-hidden").textContent = done.hidden ? `${hiddenText(done.hidden)}.` : "";
  if (boards.length) openTree();
  else fill(byId("explore-tree"), "The given letters spell every word.").dataset.drawn = "";
}

const openTree = () => drawTree(byId("explore-tree"), { ...state.of, id: state.done.id, onGone: orSolveAgain }, byId("explore-start").value);

async function save() {
  const href = URL.createObjectURL(await download(`strategies/${state.done.id}`).catch(orSolveAgain));
  URL.revokeObjectURL(save.last);
  el("a", { href: (save.last = href), download: "strategy.json" }).click();
}
