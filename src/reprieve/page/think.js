// Think of a word: the engine guesses, and the player answers.
import { Latest, post } from "./api.js";
import { blanked, drawTappable, placesOf, withMark } from "./board.js";
import { DOUBLE_TAP_MS, byId, el, fill, glyph, holdTaps, onClick, onSubmit, quote, refill, turnOff } from "./dom.js";
import { attempt, showError } from "./errors.js";
import { doubtText } from "./hint.js";
import { current, withList } from "./lists.js";
import { Options } from "./options.js";
import { picture } from "./pictures.js";
import { sayIfPreparing } from "./preparing.js";
import { isSame, kept, keptForm } from "./store.js";
import { SHAPE_HELP, boardOfLengths, readShape } from "./typed.js";
import { livesLeft } from "./widgets.js";

const MOST_UNDONE = 200;
const [latest, latestShape] = [new Latest(), new Latest()];
// A game is its blank board and the answers. `draft` is the answer being given, or being changed.
const [state, set] = kept("think", { game: { board: "______", answers: [] }, past: [], draft: null });
let options, form, reading, guesser;
let reply; // What the server makes of the game. Nothing while that is awaited.

export function setUp(setup) {
  options = new Options(byId("think-options"), setup, () => byId("think").hidden || update());
  [form] = keptForm(byId("think-form"), { shape: "6" }, () => !state.game.answers.length && startOnShape(false));
  onSubmit("think-form", () => startOnShape(true));
  onClick("think-undo", undo);
  onClick("think-answer", answer);
  addEventListener("resize", () => byId("think").hidden || !reply || draw());
}

// A change that is only begun goes first.
function undo() {
  if (isChanging()) return draft(null);
  if (!state.past.length) return;
  const { spentClue, ...game } = state.past.at(-1);
  if (spentClue) options.setClue(spentClue);
  set({ game, past: state.past.slice(0, -1), draft: null });
  update();
}

export const show = () => update();

const startOnShape = attempt(async (isSubmitted) => {
  const signal = latestShape.signal();
  const board = boardOfLengths(form.shape) ?? (await readShape(form.shape, signal));
  if (board) start(board);
  if (isSubmitted) board ? byId("think-answer").focus() : showError(SHAPE_HELP);
});

// A clue ends with its game. One that was typed before a game began, or after it ended, is for the next.
function start(board) {
  const [{ answers, clue: lastClue }, { clue }] = [state.game, options.values];
  const isSpent = answers.length > 0 && (clue === lastClue || reply?.turn.result === "unfinished");
  if (isSpent) options.setClue("");
  change({ board: blanked(board), answers: [] }, isSpent ? { spentClue: clue } : {});
}

function change(game, more = {}) {
  const isNew = !isSame(game.answers, state.game.answers);
  set({ game, past: isNew ? [...state.past, { ...state.game, ...more }].slice(-MOST_UNDONE) : state.past, draft: null });
  update();
}

const answerTo = (letter) => state.game.answers.find((one) => one.letter === letter);
const isChanging = () => Boolean(answerTo(state.draft?.letter));
const isDoubted = () => reply?.doubtful && !state.game.isTrusted;

// The question on the screen, with the places tapped so far.
function question() {
  if (isChanging()) return state.draft;
  const { turn } = reply ?? {};
  const letter = !isDoubted() && turn?.letter;
  return letter ? { letter, places: state.draft?.letter === letter ? state.draft.places : [] } : null;
}

function answer() {
  const [given, { board, answers }] = [question(), state.game];
  const all = isChanging() ? answers.map((one) => (one.letter === given.letter ? given : one)) : [...answers, given];
  change({ board, answers: all, last: given.letter, clue: options.values.clue });
}

const draft = (answer) => (set({ draft: answer }), draw());

// A question takes no answer until it can have been seen.
function pause() {
  clearTimeout(reading);
  reading = setTimeout(() => ((reading = null), drawAnswerButton()), DOUBLE_TAP_MS);
}

const update = attempt(async () => {
  const [signal, rules, chosen] = [latest.signal(), options.take(), { ...options.values }];
  const { board, answers, last } = state.game;
  // A changed answer goes last, as it is the one to be doubted.
  const inOrder = answers.toSorted((one, other) => (one.letter === last) - (other.letter === last));
  const asked = { shape: board, answers: inOrder, listed: chosen.listed, ...rules };
  [reply, guesser] = [null, options.guesser];
  draw("Thinking…");
  const request = options.blaming(withList((list) => post("think", { ...asked, list }, signal)));
  const figures = ["status", "words", "values"].map((name) => byId(`think-${name}`));
  for (const node of figures) node.ariaBusy = true;
  try {
    reply = await sayIfPreparing(request, chosen, byId("think-preparing"));
    pause();
    drawTurn(reply.turn);
  } finally {
    if (!signal.aborted) {
      for (const node of figures) (reply ? node : fill(node)).ariaBusy = false;
      draw("I could not think.");
    }
  }
});

function drawTurn(turn) {
  const [words, values, lives] = [byId("think-words"), byId("think-values"), Number(options.values.lives)];
  options.showUnderstanding(turn.advice);
  if (turn.given) fill(words), fill(values);
  else guesser.drawWords({ ...turn, doubts: [] }, words), guesser.drawValues(turn, values);
  const outlook = turn.given ? "This letter is given, and costs nothing." : guesser.outlook(turn);
  fill(byId("think-gallows"), picture("gallows", lives - turn.lives_left, lives));
  refill(byId("think-status"), el("strong", {}, `${livesLeft(turn.lives_left)}. `), outlook);
}

function drawAnswerButton() {
  const asked = question();
  const label = asked && `${asked.places.length ? "That is every" : "There is no"} ${glyph(asked.letter)}`;
  byId("think-answer").textContent = label || "No question";
  byId("think-answer").classList.toggle("idle", !asked);
  turnOff("think-answer", !asked || (reading && !isChanging()));
}

function drawAnswers() {
  const result = reply?.turn.result;
  const button = ({ letter, places }) => {
    const attributes = {
      class: `key ${letter === state.draft?.letter ? "asked" : places.length ? "found" : "missed"}`,
      "aria-label": `Change the answer about ${letter}: ${places.join(", ") || "none"}`,
      disabled: result === "won" && !places.length, // It has no place left to stand in.
      onclick: () => (draft({ letter, places }), byId("think-board").querySelector("button:enabled")?.focus()),
    };
    return el("button", attributes, glyph(letter));
  };
  refill(byId("think-answers"), state.game.answers.map(button));
  const hint = "Keep your word to yourself. For a phrase, give each word’s letters: 4 3";
  byId("think-help").textContent = state.game.answers.length ? "Tap a letter to change that answer." : hint;
}

function drawDoubts() {
  const then = (action) => () => (holdTaps(), action(), byId("think-answer").focus());
  const trust = () => (set({ game: { ...state.game, isTrusted: true } }), pause(), draw());
  byId("think-doubts").hidden = !isDoubted() || isChanging();
  if (!isDoubted()) return;
  refill(
    byId("think-doubts"),
    el("p", {}, el("b", {}, guesser.noWordFits)),
    reply.turn.doubts.map((doubt) => el("p", {}, doubtText(doubt))),
    el("p", { class: "controls" },
      el("button", { onclick: then(undo) }, "Undo my last answer"),
      el("button", { onclick: then(trust) }, guesser.goOn)),
  );
}

// `otherwise` is what to say while the server has not answered.
function draw(otherwise = "Thinking…") {
  const asked = question();
  const answers = [...state.game.answers.filter(({ letter }) => letter !== asked?.letter), ...(asked ? [asked] : [])];
  const board = answers.reduce((shown, { letter, places }) => withMark(shown, places.map((place) => place - 1), letter), state.game.board);
  const onTap = (marked) => draft({ letter: asked.letter, places: placesOf(marked, asked.letter).map((place) => place + 1) });
  drawTappable(byId("think-board"), board, asked?.letter, onTap, board + (asked?.letter ?? current.list.keys));
  const ending = reply?.turn.result === "won" ? ["Your word is ", quote(`“${board}”`), "."] : "I am out of lives. You win.";
  const unasked = !reply ? otherwise : isDoubted() ? "Are you sure?" : ending;
  refill(byId("think-question"), asked ? ["Where is ", el("strong", {}, glyph(asked.letter)), "? Tap each place."] : unasked);
  turnOff("think-undo", !state.past.length && !isChanging());
  drawAnswerButton();
  drawAnswers();
  drawDoubts();
}
