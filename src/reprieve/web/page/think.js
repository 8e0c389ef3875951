// Think of a word: the engine guesses, and the player answers.
import { doubtText } from "./advice.js";
import { Latest, post } from "./api.js";
import { attempt, byId, capitals, counted, el, fill, percent } from "./dom.js";
import { current, onNewList } from "./lists.js";
import { BLANK, blankBoard, drawBoard, gallows, livesLeft, shapeOf, slotClass, slotText } from "./widgets.js";

const latest = new Latest();
const marked = new Set();
let game; // Its shape and the answers so far. The server works out the rest.
let lives, letter, shown;

export function setUp(setup) {
  ({ lives } = setup);
  onNewList(() => (game = shown = null));
  byId("think-form").addEventListener("submit", (event) => (event.preventDefault(), start(true)));
  byId("think-undo").addEventListener("click", undo);
  byId("think-answer").addEventListener("click", answer);
}

export function show() {
  if (!game) start(false);
}

const start = attempt((takesFocus) => {
  const shape = shapeOf(blankBoard(byId("think-form").elements.shape.value));
  return go({ shape, answers: [] }, takesFocus);
});

const undo = () => game && go({ ...game, answers: game.answers.slice(0, -1) });

function answer() {
  const places = [...marked].map((place) => place + 1);
  if (letter) go({ ...game, answers: [...game.answers, { letter, places }] });
}

// The game changes only once the server has taken it, so a failed request can be made again.
const go = attempt(async (next, takesFocus = true) => {
  const question = byId("think-question");
  const signal = latest.signal();
  letter = null;
  question.textContent = "Thinking…";
  try {
    const { turn, doubtful } = await post("think", { ...next, lives, list: current.list.id }, signal);
    game = next;
    drawTurn(turn, doubtful, takesFocus);
  } catch (error) {
    if (!signal.aborted) shown ? drawTurn(...shown) : fill(question);
    throw error;
  }
});

function drawSlots(board) {
  const slot = (mark, place) => {
    const isOpen = Boolean(letter) && mark === BLANK;
    const button = el("button", { class: slotClass(mark), disabled: !isOpen }, slotText(mark));
    button.ariaLabel = `Place ${place + 1}${mark === BLANK ? "" : `: ${mark}`}`;
    if (isOpen) button.ariaPressed = false;
    button.addEventListener("click", () => {
      if (!letter) return;
      if (!marked.delete(place)) marked.add(place);
      button.ariaPressed = marked.has(place);
      button.textContent = marked.has(place) ? capitals(letter) : "";
      labelAnswer();
    });
    return button;
  };
  drawBoard(byId("think-board"), board, slot);
  labelAnswer();
}

function labelAnswer() {
  if (!letter) return;
  const big = capitals(letter);
  byId("think-answer").textContent = marked.size ? `That is every ${big}` : `There is no ${big}`;
}

function drawTurn(turn, isContradiction, takesFocus) {
  const { hint, result, board, missed, lives_left, doubts } = turn;
  shown = [turn, isContradiction];
  letter = isContradiction ? null : hint?.letter;
  marked.clear();
  drawSlots(board);
  byId("think-undo").disabled = !game.answers.length;
  const ending = result === "won" ? ["Your word is ", el("strong", {}, board), "."] : "I am out of lives. You win.";
  const question = hint && ["Where is ", el("strong", {}, capitals(hint.letter)), "? Tap each place."];
  fill(byId("think-question"), hint && isContradiction ? "Wait a moment." : (question ?? ending));
  byId("think-answer").hidden = !letter;
  fill(byId("think-gallows"), gallows(lives - lives_left, lives));
  const outlook = hint?.candidates && hint.chance !== null
    ? `${counted(hint.candidates, "word fits", "words fit")}, and I win ${hint.method === "exact" ? "" : "at least "}${percent(hint.chance)} of them.`
    : letter && "I am going by spelling alone.";
  const misses = missed && `Missed: ${[...capitals(missed)].join(" ")}. `;
  fill(byId("think-status"), el("strong", {}, `${livesLeft(lives_left)}. `), misses, outlook);
  const goOn = () => drawTurn(turn, false, true);
  byId("think-doubts").hidden = !isContradiction;
  fill(
    byId("think-doubts"),
    isContradiction && [
      el("p", {}, el("b", {}, "No word in the list fits those answers.")),
      doubts.map((doubt) => el("p", {}, doubtText(doubt))),
      el("p", { class: "controls" },
        el("button", { onclick: undo }, "Undo my last answer"),
        el("button", { onclick: goOn }, "They are right: my word is not listed")),
    ],
  );
  if (takesFocus) (byId("think-doubts").querySelector("button") ?? byId("think-answer")).focus({ preventScroll: true });
}
