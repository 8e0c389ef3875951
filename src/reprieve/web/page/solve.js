// Solve my game: the position that the player enters.
import { Latest } from "./api.js";
import { attempt, byId, el } from "./dom.js";
import { current, onNewList } from "./lists.js";
import { Options } from "./options.js";
import { consult } from "./panels.js";
import {
  BLANK, Keyboard, blankBoard, drawBoard, letterFor, livesLeft, shapeOf, slotClass, slotText, withMark,
} from "./widgets.js";

const latest = new Latest();
let position, keyboard, options, setup;
let keysLanguage; // The choice of language that the keys are for.
let past = [];

export function setUp(given) {
  setup = given;
  keyboard = new Keyboard(byId("solve-keys"), toggleMiss);
  options = new Options(byId("solve-options"), setup.languages, () => byId("solve").hidden || update());
  onNewList((list) => {
    keyboard.setAlphabet(list.alphabet);
    keysLanguage = "";
    const length = list.lengths.includes(6) ? 6 : list.lengths[list.lengths.length >> 1];
    position = { board: BLANK.repeat(length), missed: "", lives: setup.lives };
    past = [];
  });
  const lives = byId("solve-lives");
  lives.max = setup.most_lives;
  lives.addEventListener("change", () => lives.reportValidity() && change({ lives: lives.valueAsNumber }));
  byId("solve-shape").addEventListener("change", attempt((event) => reshape(event.target.value)));
  byId("solve-longer").addEventListener("click", () => change({ board: position.board + BLANK }));
  byId("solve-shorter").addEventListener("click", () =>
    change({ board: [...position.board].slice(0, -1).join("").trim() || BLANK }),
  );
  byId("solve-clear").addEventListener("click", () => change({ board: position.board.replace(/[^ ]/gu, BLANK), missed: "" }));
  byId("solve-undo").addEventListener("click", undo);
  document.addEventListener("keydown", (event) => {
    if (byId("solve").hidden || event.key !== "z" || !(event.ctrlKey || event.metaKey)) return;
    if (event.target.name === "clue") return; // There it undoes the typing.
    event.preventDefault();
    undo();
  });
}

export function show(address) {
  if (address.get("board")) {
    const lives = Number(address.get("lives") ?? setup.lives);
    position = { board: address.get("board").slice(0, 500), missed: address.get("missed") ?? "", lives };
  }
  if (["board", "clue", "language", "listed"].some((name) => address.has(name))) {
    options.set({ ...Object.fromEntries(address), listed: address.get("listed") === "true" });
  }
  update();
}

const reshape = (shape) => change({ board: blankBoard(shape), missed: "" });

function change(part) {
  const next = { ...position, ...part };
  if (JSON.stringify(next) === JSON.stringify(position)) return draw();
  past.push(position);
  position = next;
  update();
}

function undo() {
  if (!past.length) return;
  position = past.pop();
  update();
}

function toggleMiss(letter) {
  const { board, missed } = position;
  if (!board.includes(letter)) change({ missed: missed.includes(letter) ? missed.replace(letter, "") : missed + letter });
}

const slots = () => [...byId("solve-board").querySelectorAll("input")];

function markFor(typed) {
  const isMark = /^[\p{L}\d'-]$/u.test(typed);
  return letterFor(typed, keyboard.alphabet) ?? (isMark ? [...typed.toLowerCase()][0] : BLANK);
}

// Pasted text runs on into the slots that follow.
function enter(inputs, typed) {
  let { board, missed } = position;
  typed.slice(0, inputs.length).map(markFor).forEach((mark, at) => {
    board = withMark(board, Number(inputs[at].dataset.place), mark);
    missed = missed.replace(mark, "");
  });
  change({ board, missed });
}

function slot(mark, place) {
  const input = el("input", { autocomplete: "off", autocapitalize: "off", spellcheck: "false", "data-place": place });
  const step = (by) => slots()[slots().indexOf(input) + by]?.focus();
  const take = (typed) => {
    const marks = [...typed.normalize().replace(/[\s/]/g, "")];
    enter(slots().slice(slots().indexOf(input)), marks.length ? marks : [""]);
    if (typed) step(Math.max(marks.length, 1));
  };
  input.setAttribute("aria-label", `Place ${place + 1}`);
  input.addEventListener("focus", () => input.select());
  input.addEventListener("input", (event) => event.isComposing || take(event.data ?? input.value));
  input.addEventListener("compositionend", (event) => take(event.data));
  input.addEventListener("keydown", (event) => {
    const by = { ArrowLeft: -1, ArrowRight: 1, Backspace: input.value ? 0 : -1 }[event.key];
    if (by) event.preventDefault(), step(by);
  });
  return input;
}

// The slots are kept while the shape stays, so that the caret stays too.
function draw(suggested) {
  const [node, marks] = [byId("solve-board"), [...position.board]];
  const layout = position.board.replace(/[^ ]/gu, BLANK);
  if (node.dataset.layout !== layout) drawBoard(node, (node.dataset.layout = layout), slot);
  for (const input of slots()) {
    input.value = slotText(marks[input.dataset.place]);
    input.className = slotClass(marks[input.dataset.place]);
  }
  byId("solve-shape").value = shapeOf(position.board);
  byId("solve-lives").value = position.lives;
  byId("solve-undo").disabled = !past.length;
  keyboard.show({ ...position, suggested });
}

// Advice names each letter that is not yet guessed, but none once the game is over.
function offerLetters({ letters, board, missed }, language) {
  const kept = language === keysLanguage ? keyboard.alphabet : "";
  const open = letters.map(({ letter }) => letter).join("") || kept;
  const all = new Set((open + board + missed).match(/[\p{L}\p{M}]/gu));
  keyboard.setAlphabet([...all].sort(new Intl.Collator(language || "en").compare).join(""));
  keysLanguage = language;
}

const update = attempt(async () => {
  const [signal, chosen, list] = [latest.signal(), options.take(), current.list.id];
  const address = Object.entries({ ...position, list: list === "default" ? "" : list, ...chosen });
  history.replaceState(null, "", `#solve?${new URLSearchParams(address.filter(([, value]) => value !== "" && value !== false))}`);
  if (chosen.listed) keyboard.setAlphabet(current.list.alphabet), (keysLanguage = "");
  draw();
  await consult({ ...position, list }, chosen, signal, (answer) => {
    const suggested = (answer.hint ?? answer).letter;
    position = { ...position, board: answer.board, missed: answer.missed };
    if (!chosen.listed) offerLetters(answer, chosen.language);
    if (document.activeElement === byId("solve-shape")) keyboard.show({ ...position, suggested });
    else draw(suggested);
    byId("solve-left").textContent = livesLeft(answer.lives_left);
    options.showUnderstanding(answer);
  });
});
