// Shows all that this browser keeps, and deletes it.
import { aside, byId, counted, el, fill, help, holdTaps, onClick } from "./dom.js";
import { attempt } from "./errors.js";
import { current, openList } from "./lists.js";
import { goOnWith, isCurrentGame } from "./play.js";
import { dropAllRecords, dropRecord, loadRecords, records } from "./records.js";
import { forget, keptKeys, keptNames } from "./store.js";
import { showLesson } from "./teach.js";

const LESSON_PROGRESS = "reprieve.1.lesson."; // `lesson.js` writes these.
// The rest of what `store.js` keeps is choices.
const STATES = {
  solve: "Your game in Help my game",
  play: "Your game in Play, and the words dealt so far",
  think: "Your game in Think of a word",
  explore: "The last solve",
  class: "The last table of a class, with its names",
};
const tabs = new BroadcastChannel("reprieve forgets");

export function setUp() {
  tabs.onmessage = ({ data }) => startAgain(data);
  const ask = (isAsking) => {
    [byId("kept-sure").hidden, byId("kept-all").hidden] = [!isAsking, isAsking];
    holdTaps();
    byId(isAsking ? "kept-no" : "kept-all").focus();
  };
  onClick("kept-all", () => ask(true));
  onClick("kept-no", () => ask(false));
  onClick("kept-yes", async () => (forget(keptKeys(LESSON_PROGRESS), ""), await dropAllRecords(), remove(keptNames())));
}

// Each open tab has a copy, which it would store again.
function remove(names) {
  tabs.postMessage(names);
  startAgain(names);
}

function startAgain(names) {
  forget(names);
  history.replaceState(history.state, "", location.hash.split("?")[0]);
  location.reload();
}

function row(title, about, onDelete, [label, view, open] = []) {
  const go = attempt(async () => (await open(), (location.hash = view)));
  const button = (text, onclick) => el("button", { onclick, "aria-label": `${text}: ${title}` }, text);
  const text = el("span", {}, el("bdi", {}, title), about && aside(about));
  return el("li", {}, text, label && button(label, go), button("Delete", () => (holdTaps(), onDelete())));
}

function recordRow({ kind, id, changed }, title, about, action, names = []) {
  const day = new Date(changed).toLocaleDateString("en", { dateStyle: "medium" });
  return row(title, `${about} · ${day}`, async () => (await dropRecord(kind, id), remove(names)), action);
}

function listRow(one) {
  const { id, name, words, sample } = one.list;
  const about = `${counted(words, "word")}: ${sample.slice(0, 3).map(({ word }) => word).join(", ")}`;
  return recordRow(one, name, about, ["Use", "play", () => openList(id)], id === current.list.id ? ["list"] : []);
}

const gameRow = (one) =>
  recordRow(one, [...one.game.board].join(" "), one.game.puzzle ? "a friend’s word" : one.game.listName, ["Go on", "play", () => goOnWith(one.game)], isCurrentGame(one.game) ? ["play"] : []);

const lessonRow = (one) =>
  recordRow(one, one.handouts.title || "A lesson", counted(one.handouts.words, "word"), ["Open", "teach", () => showLesson(one.id)]);

function otherRows() {
  const [names, progress] = [keptNames(), keptKeys(LESSON_PROGRESS)];
  const choices = names.filter((name) => !(name in STATES));
  const stateRow = (name) => row(STATES[name], "", async () => (name === "explore" && (await dropRecord("strategy", "last")), remove([name])));
  return [
    ...Object.keys(STATES).filter((name) => names.includes(name)).map(stateRow),
    progress.length > 0 && row(`A pupil’s progress in ${counted(progress.length, "lesson")}`, "", () => (forget(progress, ""), remove([]))),
    choices.length > 0 && row("Your choices, and what you typed into forms", "", () => remove(choices)),
  ].filter(Boolean);
}

export async function show() {
  // The rows would push these aside, and a tap meant for them could delete a row.
  byId("kept-all").hidden = byId("kept-sure").hidden = true;
  await loadRecords();
  const groups = {
    "Word lists": records("list").map(listRow),
    "Unfinished games": records("game").map(gameRow),
    Lessons: records("lesson").map(lessonRow),
    "Everything else": otherRows(),
  };
  const drawn = Object.entries(groups).flatMap(([title, rows]) => (rows.length ? [el("h3", {}, title), el("ul", { class: "kept" }, rows)] : []));
  fill(byId("kept-items"), drawn.length ? drawn : help("Nothing is kept."));
  byId("kept-all").hidden = !drawn.length;
}
