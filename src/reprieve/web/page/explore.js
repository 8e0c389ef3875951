// Explore: solving a whole list.
import { Latest, stream } from "./api.js";
import { drawChart } from "./chart.js";
import { attempt, byId, counted, el, fill, number } from "./dom.js";
import { current, onNewList } from "./lists.js";
import { drawTree } from "./tree.js";

const latest = new Latest();
let results = [];
let objective, strategy;

export function setUp(setup) {
  const form = byId("explore-form");
  Object.assign(form.elements.lives, { value: setup.lives, max: setup.most_lives });
  form.elements.seconds.max = setup.survey_seconds;
  form.addEventListener("submit", (event) => (event.preventDefault(), run(form.elements)));
  byId("explore-cancel").addEventListener("click", () => {
    stop("Cancelled.");
    byId("explore-run").focus();
  });
  byId("explore-start").addEventListener("change", openTree);
  addEventListener("resize", show);
  onNewList((list) => {
    clear();
    stop(`Solve every length of ${list.name}, to see how far best play beats guessing the commonest letter.`);
  });
}

export function show() {
  byId("explore-chart").hidden = !results.length;
  if (results.length && !byId("explore").hidden) drawChart(byId("explore-chart"), results, objective);
}

function clear() {
  results = [];
  byId("explore-done").hidden = true;
  show();
}

function setRunning(isRunning, status) {
  byId("explore-run").hidden = isRunning;
  byId("explore-cancel").hidden = byId("explore-progress").hidden = !isRunning;
  byId("explore-status").textContent = status;
}

function stop(status) {
  latest.signal();
  setRunning(false, status);
}

const run = attempt(async (fields) => {
  clear();
  objective = fields.objective.value;
  const asked = { list: current.list.id, objective, lives: fields.lives.valueAsNumber, time_limit: fields.seconds.valueAsNumber };
  const signal = latest.signal();
  const progress = Object.assign(byId("explore-progress"), { max: current.list.lengths.length, value: 0 });
  setRunning(true, "Starting…");
  byId("explore-cancel").focus();
  try {
    for await (const event of stream("strategies", asked, signal)) {
      if (event.error) throw new Error(event.error);
      if (event.done) return finish(event.done);
      if (event.result) {
        progress.value = results.push(event.result);
        results.sort((one, other) => one.length - other.length);
        show();
      } else if (event.progress.length) {
        setRunning(true, `Length ${event.progress.length}: ${number(event.progress.nodes)} positions searched`);
      }
    }
    throw new Error("The server stopped before the search was done.");
  } catch (error) {
    if (!signal.aborted) stop("");
    throw error;
  }
});

function finish({ id, hardest }) {
  const open = results.filter((result) => !result.proved).length;
  const hadFocus = document.activeElement === byId("explore-cancel");
  setRunning(false, open ? `Done, with ${counted(open, "length")} not proved in time.` : "✓ Done. Every length is proved.");
  if (hadFocus) byId("explore-run").focus();
  strategy = id;
  byId("explore-done").hidden = false;
  byId("explore-download").href = `api/strategies/${id}`;
  const boards = results.flatMap((result) => result.boards);
  const name = (board) => (/^_+$/.test(board) ? counted(board.length, "letter") : [...board].join(" "));
  fill(byId("explore-start"), boards.map((board) => el("option", { value: board }, name(board))));
  byId("explore-start").value = boards.includes("_____") ? "_____" : boards[0];
  const item = ({ word, misses, lost }) =>
    el("li", {}, el("span", {}, word), el("span", { class: "aside" }, lost ? `${misses}, lost` : misses));
  fill(byId("explore-hardest"), hardest.map(item));
  openTree();
}

const openTree = () => drawTree(byId("explore-tree"), strategy, byId("explore-start").value);
