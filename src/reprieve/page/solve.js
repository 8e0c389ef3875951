// Help my game: the position that the player enters.
//
// Each way in has one meaning. A letter typed in a slot is a hit there, one typed anywhere else is a
// miss, and a key that is tapped asks where its letter stands.
import { writeAddress } from "./address.js";
import { Latest } from "./api.js";
import { BLANK, SHAPE_HELP, blanked, boardFor, drawTappable, isLetter, placesOf, shapeOf, withMark } from "./board.js";
import { byId, el, glyph, onClick, refill, turnOff } from "./dom.js";
import { attempt } from "./errors.js";
import { Keyboard, isInField, noSuchKey } from "./keyboard.js";
import { current } from "./lists.js";
import { Options } from "./options.js";
import { consult } from "./panels.js";
import { Slots } from "./slots.js";
import { isSame, kept } from "./store.js";
import { livesLeft } from "./widgets.js";

const MOST_UNDONE = 200;
const latest = new Latest();
// Until the player enters something the position `isUsual`, and follows the list.
const [state, set] = kept("solve", { position: null, isUsual: true, past: [], keys: {} });
const [shape, tried] = [byId("solve-shape"), byId("solve-tried")];
let keyboard, slots, options, setup;
let asking, suggested; // Letters: the one whose places are being tapped, and the advice.
let beforeShape; // The position from before the length that is being typed.

export function setUp(given) {
  setup = given;
  options = new Options(byId("solve-options"), setup, () => byId("solve").hidden || update());
  keyboard = new Keyboard(byId("solve-keys"), ask, typeMiss);
  slots = new Slots(byId("solve-board"), { enter, isKey: (text) => keyboard.letterFor(text) });
  shape.addEventListener("focus", () => ((beforeShape = state.position), shape.select(), draw()));
  shape.addEventListener("input", typeShape);
  shape.addEventListener("blur", () => draw(boardFor(shape.value) ? "" : SHAPE_HELP));
  shape.addEventListener("keydown", (event) => event.key === "Enter" && !event.isComposing && boardFor(shape.value) && keyboard.focus());
  tried.addEventListener("change", () => change({ tried: tried.value.split(",").map((word) => word.trim()).filter(Boolean) }));
  onClick("solve-longer", () => startOn(blanked(state.position.board) + BLANK));
  onClick("solve-shorter", () => startOn(blanked(state.position.board).replace(/_[^_]*$/, "").trim() || BLANK));
  onClick("solve-clear", () => startOn(state.position.board.replace(/[^ ]/gu, BLANK)));
  onClick("solve-undo", undo);
  onClick("solve-miss", answerNo);
  onClick("solve-done", stopAsking);
  byId("solve-board").addEventListener("focusin", () => asking || drawPrompt());
  byId("solve-board").addEventListener("focusout", () => asking || drawPrompt());
  document.addEventListener("keydown", (event) => byId("solve").hidden || press(event));
}

export function show(link) {
  asking = null;
  if (state.isUsual) {
    const { lengths } = current.list;
    const board = BLANK.repeat(lengths.includes(6) ? 6 : lengths[lengths.length >> 1]);
    set({ position: { board, missed: "", tried: [] } });
  }
  if (["board", "clue", "language", "listed"].some((name) => link.has(name))) options.setFrom(link);
  if (link.get("board")) {
    const [board, missed] = ["board", "missed"].map((name) => (link.get(name) ?? "").slice(0, 500).toLowerCase());
    const position = { board, missed: [...new Set(missed)].filter(isLetter).join(""), tried: link.get("tried")?.split(",") ?? [] };
    set({ position, past: state.isUsual ? [] : [...state.past, state.position], isUsual: false });
  }
  update();
}

function press(event) {
  const isInText = isInField(event) && !byId("solve-board").contains(event.target);
  const isBackspace = event.key === "Backspace" && !isInField(event) && !event.repeat;
  if (event.key === "Escape" && asking) stopAsking();
  else if (event.key === "z" && (event.ctrlKey || event.metaKey) && !isInText) event.preventDefault(), undo();
  else if (isBackspace && state.past.at(-1)?.board.length === state.position.board.length) {
    event.preventDefault();
    undo();
    if (event.target === byId("solve-board")) slots.reopen();
  }
}

function change(part) {
  const position = { ...state.position, ...part };
  if (isSame(position, state.position)) return draw();
  set({ position, past: [...state.past, state.position].slice(-MOST_UNDONE), isUsual: false });
  update();
}

function undo() {
  asking = null;
  set({ position: state.past.at(-1) ?? state.position, past: state.past.slice(0, -1) });
  update();
}

function startOn(board) {
  asking = null;
  change({ board, missed: "", tried: [] });
}

// It counts as it is typed, so the slots are there before one is clicked. Undo takes it back whole.
function typeShape() {
  const board = boardFor(shape.value);
  if (!board) return;
  if (state.position !== beforeShape && state.past.at(-1) === beforeShape) set({ position: beforeShape, past: state.past.slice(0, -1) });
  if (board === blanked(beforeShape.board)) update();
  else startOn(board);
}

const givenLetters = () => [...options.values.given].map((typed) => keyboard.letterFor(typed) ?? "").join("");

function lives() {
  const { missed, tried } = state.position;
  return options.values.lives - [...missed].filter((letter) => !givenLetters().includes(letter)).length - new Set(tried).size;
}

function whyNoMiss(letter) {
  const { board, missed } = state.position;
  if (board.includes(letter)) return `${glyph(letter)} is on the board. Tap its key to change that.`;
  if (missed.includes(letter)) return `${glyph(letter)} is missed already. Tap its key to change that.`;
  return (!board.includes(BLANK) || lives() <= 0) && "The game is over. Clear starts another.";
}

function typeMiss(typed) {
  const letter = keyboard.letterFor(typed);
  const refusal = letter ? whyNoMiss(letter) : noSuchKey(typed);
  asking = null;
  keyboard.focus(letter);
  if (refusal) draw(refusal);
  else change({ missed: state.position.missed + letter });
}

function whyNoMark(typed, mark) {
  if (/\p{N}/u.test(typed)) return "A slot takes a letter. For a title with digits, type its board above: ______ 13";
  if (!mark) return noSuchKey(typed);
  return state.position.missed.includes(mark) && `${glyph(mark)} is marked as missed. Tap its key to change that.`;
}

function enter(places, typed) {
  const marks = typed.map((one) => ((BLANK + setup.shown).includes(one) ? one : keyboard.letterFor(one)));
  const refusal = typed.map((one, at) => whyNoMark(one, marks[at])).find(Boolean);
  if (refusal) drawPrompt(refusal);
  else change({ board: places.reduce((board, place, at) => withMark(board, [place], marks[at]), state.position.board) });
  return !refusal;
}

function ask(letter) {
  asking = letter;
  keyboard.focus(letter);
  draw();
}

function stopAsking() {
  keyboard.focus(asking);
  asking = null;
  draw();
}

function answerNo() {
  const [letter, { board, missed }] = [asking, state.position];
  stopAsking();
  if (missed.includes(letter)) change({ missed: missed.replace(letter, "") });
  else if (board.includes(letter)) change({ board: withMark(board, placesOf(board, letter), BLANK) });
  else typeMiss(letter);
}

function drawPrompt(note) {
  const { board, missed } = state.position;
  const isInSlot = document.activeElement.matches("#solve-board input");
  const usual = isInSlot ? "Type the letter that stands here." : "Tap the letter you guessed, or type a miss.";
  const left = el("strong", { id: "solve-left" }, livesLeft(lives()));
  const text = asking
    ? [el("strong", {}, `Where is ${glyph(asking)}?`), " Tap each place."]
    : [left, ". ", note ? el("mark", {}, note) : document.activeElement === shape ? SHAPE_HELP : usual];
  refill(byId("solve-prompt"), text);
  byId("solve-answers").hidden = !asking;
  if (asking) byId("solve-miss").textContent = (board + missed).includes(asking) ? "Take back" : `No ${glyph(asking)}`;
}

function draw(note) {
  const { board, missed } = state.position;
  const { language, listed } = options.values;
  const keys = (!listed && state.keys[language || current.list.id]) || current.list.keys;
  const all = new Set([...keys, ...board, ...missed].filter(isLetter));
  keyboard.setAlphabet([...all].sort(new Intl.Collator(language || "en").compare).join(""));
  keyboard.show({ asked: asking, missed, found: board, given: givenLetters(), suggested });
  const place = (marked) => change({ board: marked, missed: state.position.missed.replace(asking, "") });
  if (asking) drawTappable(byId("solve-board"), board, asking, place, keys);
  else slots.draw(board, keys);
  if (document.activeElement !== shape) shape.value = shapeOf(board);
  if (document.activeElement !== tried) tried.value = state.position.tried.join(", ");
  turnOff("solve-undo", !state.past.length);
  drawPrompt(note);
}

// Advice names each letter of its language that is not yet guessed.
function keepKeys({ letters, board, missed }, language) {
  if (!letters.length) return;
  const keys = [...(language ? "" : current.list.keys), ...letters.map(({ letter }) => letter), ...board, ...missed];
  set({ keys: { [language || current.list.id]: keys.filter(isLetter).join("") } });
}

const update = attempt(async () => {
  const [signal, rules, chosen] = [latest.signal(), options.take(), { ...options.values }];
  writeAddress("solve", { ...state.position, tried: state.position.tried.join(), ...chosen });
  suggested = null;
  draw();
  await consult({ ...state.position, ...rules }, options, signal, ({ letter, advice }) => {
    suggested = letter;
    if (advice) keepKeys(advice, chosen.language);
    options.showUnderstanding(advice);
    draw(byId("solve-prompt").querySelector("mark")?.textContent);
  });
});
