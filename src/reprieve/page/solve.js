// Help my game: the position that the player enters.
//
// Each way in has one meaning. A letter typed in a slot is a hit there, one typed anywhere else is a
// miss, and a key that is tapped asks where its letter stands.
import { writeAddress } from "./address.js";
import { Latest } from "./api.js";
import { BLANK, blanked, drawTappable, isLetter, placesOf, withMark } from "./board.js";
import { byId, el, glyph, onClick, refill, turnOff } from "./dom.js";
import { attempt } from "./errors.js";
import { setUpFound } from "./found.js";
import { Keyboard, isInField, noSuchKey } from "./keyboard.js";
import { current } from "./lists.js";
import { Options } from "./options.js";
import { consult } from "./panels.js";
import { Slots } from "./slots.js";
import { isSame, kept } from "./store.js";
import { SHAPE_HELP, boardOfLengths, readBoard, readShape, shapeOf } from "./typed.js";
import { livesLeft } from "./widgets.js";

const MOST_UNDONE = 200;
const OVER = "The game is over. Clear starts another.";
const [latest, latestShape] = [new Latest(), new Latest()];
// Until the player enters something the position `isUsual`, and follows the list.
// `clue` is the one that its last move was made with. If the game is `partial`, a letter on the
// board may be in blanks too, until it is among the position's `guessed`.
const [state, set] = kept("solve", { position: null, isUsual: true, past: [], keys: {}, clue: "", partial: false });
const [shape, tried] = [byId("solve-shape"), byId("solve-tried")];
let keyboard, slots, options, setup;
let asking, suggested; // Letters: the one whose places are being tapped, and the advice.
let typedShape; // The position that the length being typed has led to so far.
let isShapeBad = false;
let wrongWords = {}; // How many the server made of those that were typed.

export function setUp(given) {
  setup = given;
  options = new Options(byId("solve-options"), setup, () => byId("solve").hidden || update());
  keyboard = new Keyboard(byId("solve-keys"), ask, typeMiss);
  slots = new Slots(byId("solve-board"), { enter, isKey: letterFor, read: attempt(paste) });
  setUpFound();
  shape.addEventListener("focus", () => ((typedShape = null), (isShapeBad = false), shape.select(), draw()));
  shape.addEventListener("input", attempt(typeShape));
  shape.addEventListener("blur", () => draw(isShapeBad ? SHAPE_HELP : ""));
  shape.addEventListener("keydown", (event) => event.key === "Enter" && !event.isComposing && !isShapeBad && byId("solve-board").focus());
  tried.addEventListener("change", () => change({ tried: tried.value.split(",").map((word) => word.trim()).filter(Boolean) }));
  onClick("solve-longer", () => startOn(blanked(state.position.board) + BLANK));
  onClick("solve-shorter", () => startOn(blanked(state.position.board).replace(/_[^_]*$/, "").trim() || BLANK));
  onClick("solve-clear", () => startOn(state.position.board.replace(/[^ ]/gu, BLANK)));
  onClick("solve-undo", undo);
  onClick("solve-miss", answerNo);
  onClick("solve-done", answerDone);
  onClick("solve-use-partial", () => (setPartial(true), byId("solve-partial").focus()));
  byId("solve-partial").addEventListener("change", ({ target }) => setPartial(target.checked));
  byId("solve-board").addEventListener("focusin", () => asking || drawPrompt());
  byId("solve-board").addEventListener("focusout", () => asking || drawPrompt());
  document.addEventListener("keydown", (event) => byId("solve").hidden || press(event));
  addEventListener("resize", () => byId("solve").hidden || draw());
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
    set({ partial: link.get("partial") === "true" });
    if (link.get("guessed")) position.guessed = link.get("guessed").slice(0, 100).toLowerCase();
    set({ position, past: state.isUsual ? [] : [...state.past, state.position], isUsual: false });
  }
  update();
}

function press(event) {
  if (byId("found").open) return;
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

// `more` is what Undo must bring back besides the position.
function change(part, more = {}) {
  const position = { ...state.position, ...part };
  if (isSame(position, state.position)) return draw();
  set({ position, past: [...state.past, { ...state.position, ...more }].slice(-MOST_UNDONE), isUsual: false, clue: options.values.clue });
  update();
}

function undo() {
  const { clue, ...position } = state.past.at(-1) ?? state.position;
  asking = null;
  if (clue) options.setClue(clue);
  set({ position, past: state.past.slice(0, -1) });
  update();
}

// A clue ends with its game. One that was typed before a game began, or after it ended, is for the next.
function startOn(board) {
  const [{ board: old, missed, tried }, { clue }] = [state.position, options.values];
  const isBegun = old !== blanked(old) || missed || tried.length;
  const isSpent = isBegun && (clue === state.clue || !isOver());
  asking = null;
  if (isSpent) options.setClue("");
  change({ board, missed: "", tried: [], guessed: undefined }, isSpent && clue ? { clue } : {});
}

// It counts as it is typed, so the slots are there before one is clicked. Undo takes it back whole.
async function typeShape() {
  const signal = latestShape.signal();
  isShapeBad = false;
  const board = boardOfLengths(shape.value) ?? (await readShape(shape.value, signal));
  const before = state.position;
  isShapeBad = !board;
  if (!board) return void (document.activeElement === shape || draw(SHAPE_HELP));
  if (typedShape === before) set({ position: { board, missed: "", tried: [] } }), update();
  else startOn(board);
  if (state.position !== before) typedShape = state.position;
}

async function paste(text, take) {
  take((await readBoard(text)) ?? text);
}

function setPartial(partial) {
  set({ partial });
  update();
}

// Until a language's advice has told of its letters, none may be taken for another.
function letterFor(typed) {
  const [{ language, listed }, small] = [options.values, typed.toLowerCase()];
  setKeys();
  return keyboard.letterFor(typed) ?? (language && !listed && !state.keys[language] && isLetter(small) ? small : undefined);
}

const givenLetters = () => [...options.values.given].map((typed) => keyboard.letterFor(typed) ?? "").join("");

function lives() {
  const { missed, tried } = state.position;
  return livesBut(missed) - (isSame(wrongWords.tried, tried) ? wrongWords.count : Math.min(tried.length, 1));
}

const livesBut = (missed) => options.values.lives - [...missed].filter((letter) => !givenLetters().includes(letter)).length;
const isOver = () => !state.position.board.includes(BLANK) || lives() <= 0;

function whyNoMiss(letter) {
  const { board, missed } = state.position;
  if (board.includes(letter)) return `${glyph(letter)} is on the board. Tap its key to change that.`;
  if (missed.includes(letter)) return `${glyph(letter)} is missed already. Tap its key to change that.`;
  return isOver() && OVER;
}

function typeMiss(typed) {
  const letter = letterFor(typed);
  const refusal = letter ? whyNoMiss(letter) : noSuchKey(typed);
  asking = null;
  keyboard.focus(letter);
  if (refusal) draw(refusal);
  else change({ missed: state.position.missed + letter });
}

function whyNoMark(typed, mark) {
  if (/\p{N}/u.test(typed)) return "A slot takes a letter. For a title with digits, type its board above: ______ 13";
  if (!mark) return noSuchKey(typed);
  if (lives() <= 0 && isLetter(mark) && !state.position.missed.includes(mark)) return OVER;
  return state.position.missed.includes(mark) && `${glyph(mark)} is marked as missed. Tap its key to change that.`;
}

function enter(places, typed) {
  const marks = typed.map((one) => ((BLANK + setup.shown).includes(one) ? one : letterFor(one)));
  const refusal = typed.map((one, at) => whyNoMark(one, marks[at])).find(Boolean);
  if (refusal) drawPrompt(refusal);
  else change({ board: places.reduce((board, place, at) => withMark(board, [place], marks[at]), state.position.board) });
  return !refusal;
}

// Once the game is lost, an answer can only be corrected.
function ask(letter) {
  const { board, missed } = state.position;
  asking = lives() > 0 || (board + missed).includes(letter) ? letter : null;
  keyboard.focus(letter);
  draw(asking ? "" : OVER);
}

function stopAsking() {
  keyboard.focus(asking);
  asking = null;
  draw();
}

function answerDone() {
  const [letter, { board, guessed = "" }] = [asking, state.position];
  stopAsking();
  if (state.partial && board.includes(letter) && !guessed.includes(letter)) change({ guessed: guessed + letter });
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
  const isFree = suggested && board.includes(suggested);
  const next = isFree ? `${glyph(suggested)} is free. Tap its key, any new places, and Done.` : "Tap the letter you guessed, or type a miss.";
  const usual = isInSlot ? "Type the letter that stands here." : next;
  const left = el("strong", { id: "solve-left" }, livesLeft(lives()));
  const text = asking
    ? [el("strong", {}, `Where is ${glyph(asking)}?`), " Tap each place."]
    : [left, ". ", note ? el("mark", {}, note) : document.activeElement === shape ? SHAPE_HELP : usual];
  refill(byId("solve-prompt"), text);
  byId("solve-answers").hidden = !asking;
  if (asking) byId("solve-miss").textContent = (board + missed).includes(asking) ? "Take back" : `No ${glyph(asking)}`;
}

function setKeys() {
  const { board, missed } = state.position;
  const { language, listed } = options.values;
  const keys = listed ? current.list.keys : (state.keys[language || current.key] ?? current.list.keys + (setup.own_letters[language] ?? ""));
  const all = new Set([...keys, ...board, ...missed].filter(isLetter));
  keyboard.setAlphabet([...all].sort(new Intl.Collator(language || "en").compare).join(""));
  return keys;
}

function draw(note) {
  const [{ board, missed }, keys] = [state.position, setKeys()];
  keyboard.show({ asked: asking, missed, found: board, given: givenLetters(), suggested });
  const place = (marked) => change({ board: marked, missed: state.position.missed.replace(asking, "") });
  if (asking) drawTappable(byId("solve-board"), board, asking, place, keys);
  else slots.draw(board, keys);
  if (document.activeElement !== shape) shape.value = shapeOf(board);
  if (document.activeElement !== tried) tried.value = state.position.tried.join(", ");
  byId("solve-partial").checked = state.partial;
  turnOff("solve-undo", !state.past.length);
  drawPrompt(note);
}

// Advice names each letter of its language that is not yet guessed.
function keepKeys({ letters, board, missed }, language) {
  if (!letters.length) return;
  const keys = [...(language ? "" : current.list.keys), ...letters.map(({ letter }) => letter), ...board, ...missed];
  set({ keys: { [language || current.key]: keys.filter(isLetter).join("") } });
}

const update = attempt(async () => {
  const [signal, rules, chosen] = [latest.signal(), options.take(), { ...options.values }];
  const { guessed: named = "", ...position } = state.position;
  const guessed = [...named].filter((letter) => position.board.includes(letter)).join("");
  if (state.partial) Object.assign(position, { partial: true, guessed });
  writeAddress("solve", { ...position, tried: position.tried.join(), ...chosen });
  suggested = null;
  draw();
  await consult({ ...position, ...rules }, options, signal, ({ letter, advice, lives_left }) => {
    const { missed, tried } = state.position;
    [suggested, wrongWords] = [letter, { tried, count: tried.length && livesBut(missed) - lives_left }];
    if (advice) keepKeys(advice, chosen.language);
    options.showUnderstanding(advice);
    draw(byId("solve-prompt").querySelector("mark")?.textContent);
  });
});
