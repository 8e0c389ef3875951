// Explore: solving a whole list.
import { writeAddress } from "./address.js";
import { Latest, download, get, stream, upload } from "./api.js";
import { drawChart } from "./chart.js";
import { aside, byId, capitals, counted, el, fill, isOff, number, onClick, onSubmit, option, saveFile, turnOff } from "./dom.js";
import { attempt, ifGone } from "./errors.js";
import { sendIfChanged, showListForm } from "./listform.js";
import { asWritten, bytesOf, current, withList } from "./lists.js";
import { keepRecord, record } from "./records.js";
import { isSame, kept, keptForm } from "./store.js";
import { drawTree, unfold } from "./tree.js";
import { hiddenText, livesText } from "./widgets.js";

const MOST_BOARDS = 100;
const form = byId("explore-form");
const latest = new Latest();
// `of` is what the results are of: the list and the rules as they were then.
const [state, set] = kept("explore", { of: null, results: [], done: null, start: "" });
let choices, put, progress, mostBytes;

export function setUp(setup) {
  [form.elements.lives.max, form.elements.seconds.max] = [setup.most_lives, setup.survey_seconds];
  [choices, put] = keptForm(form, { objective: "wins", lives: String(setup.lives), given: "", seconds: "120" }, drawStatus);
  mostBytes = setup.upload_bytes;
  onSubmit("explore-form", () => isOff("explore-run") || run());
  onClick("explore-cancel", () => (latest.signal(), (progress = null), drawStatus()));
  onClick("explore-download", attempt(save));
  onClick("explore-print", attempt(async () => (await unfold(byId("explore-tree")), print())));
  byId("explore-start").addEventListener("change", ({ target }) => (set({ start: target.value }), openTree()));
  addEventListener("resize", drawResults);
}

export function show() {
  showListForm("explore", drawList);
  drawList();
  drawResults();
  drawStrategy();
}

function drawList() {
  writeAddress("explore");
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
  let of;
  const begin = () => state.of === of || (set({ of, results: [], done: null, start: "" }), drawResults(), drawStrategy());
  const onLine = (line) => {
    if (line.error) throw new Error(line.error);
    if (line.progress?.length) tell(`Length ${line.progress.length}: ${number(line.progress.nodes)} positions searched`);
    if (line.result) begin(), add(line.result);
    if (line.done) set({ done: line.done });
  };
  try {
    tell("Starting…");
    await sendIfChanged();
    signal.throwIfAborted();
    const { name, weighted, lengths } = current.list;
    of = { key: current.key, name, lengths: lengths.length, rules: rules(), weighted: weighted && choices.objective !== "worst-case" };
    if (!state.results.length) begin(); // Earlier results stay until there is a new one.
    await withList((list) => stream("strategies", { ...of.rules, list, time_limit: Number(choices.seconds) }, signal, onLine));
    if (state.of !== of || !state.done) throw new Error("The server stopped before the search was done.");
    drawStrategy();
  } finally {
    if (!signal.aborted) tell(null);
  }
  await strategyFile();
});

// The file is kept, as the back end has a strategy only for a while.
async function strategyFile() {
  const [{ id }, last] = [state.done, record("strategy", "last")];
  if (last?.of === id) return last.file;
  const file = await download(`strategies/${id}`).catch(orSolveAgain);
  await keepRecord("strategy", "last", { of: id, file });
  return file;
}

async function fetchBranch(query) {
  const [{ done }, last] = [state, record("strategy", "last")];
  const ask = () => get(`strategies/${done.sentAgainAs ?? done.id}/branch?${query}`);
  return ask().catch(async (error) => {
    if (error.status !== 404 || last?.of !== done.id || last.file.size > mostBytes) return orSolveAgain(error);
    done.sentAgainAs = (await upload("strategies/saved", await bytesOf(last.file))).id;
    return ask();
  });
}

// Given letters can split a length into thousands of boards. The commonest come first.
function add(result) {
  const boards = result.boards.filter((board) => board.includes("_")).slice(0, MOST_BOARDS);
  set({ results: [...state.results, { ...result, boards }].sort((one, other) => one.length - other.length) });
  drawResults();
}

const orSolveAgain = ifGone("Solve it again", () => (state.of.key === current.key && put({ ...state.of.rules }), run()));

function status() {
  const { of, done, results } = state;
  const open = results.filter((result) => !result.proved).length;
  if (!of) return `Solve every length of ${current.list.name}, to see how far best play beats guessing the commonest letter.`;
  if (of.key !== current.key || !isSame(of.rules, rules())) return `The results below are from before: ${about()}. Solve the list for new ones.`;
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
  const item = ({ word, misses, lost }) => el("li", {}, el("bdi", {}, asWritten(word)), aside(lost && of.rules.lives ? `${misses}, lost` : misses));
  fill(byId("explore-hardest"), done.hardest.map(item)).style.setProperty("--longest", Math.max(...done.hardest.map(({ word }) => word.length)));
  byId("explore-hidden").textContent = done.hidden ? `${hiddenText(done.hidden)}.` : "";
  if (boards.length) openTree();
  else fill(byId("explore-tree"), "The given letters spell every word.").dataset.drawn = "";
}

const openTree = () => drawTree(byId("explore-tree"), { ...state.of, id: state.done.id, fetchBranch }, byId("explore-start").value);

const save = async () => saveFile("strategy.json", await strategyFile(), "application/json");
