// Think of a word: the engine guesses, and the player answers.
import { doubtText } from "./advice.js";
import { Latest, post } from "./api.js";
import { attempt, byId, capitals, counted, el, fill, percent } from "./dom.js";
import { current, onNewList } from "./lists.js";
import { BLANK, blankBoard, drawBoard, gallows, livesLeft, slotClass, slotText } from "./widgets.js";

const latest = new Latest();
const marked = new Set();
let past = []; // The positions so far. The last is the one in hand.
let lives, letter;

export function setUp(setup) {
  ({ lives } = setup);
  onNewList(() => (past = []));
  byId("think-form").addEventListener("submit", (event) => (event.preventDefault(), start(true)));
  byId("think-undo").addEventListener("click", undo);
  byId("think-answer").addEventListener("click", answer);
}

export function show() {
  if (!past.length) start(false);
}

const start = attempt((takesFocus) => {
  const board = blankBoard(byId("think-form").elements.shape.value);
  past = [];
  return go({ board, missed: "" }, takesFocus);
});

function undo() {
  past.pop();
  go(past.pop());
}

function answer() {
  if (!letter) return;
  const now = past.at(-1);
  const board = [...now.board].map((mark, place) => (marked.has(place) ? letter : mark)).join("");
  go({ ...now, board, missed: marked.size ? now.missed : now.missed + letter });
}

const go = attempt(async (position, takesFocus = true) => {
  past.push(position);
  letter = null;
  marked.clear();
  byId("think-undo").disabled = past.length < 2;
  byId("think-question").textContent = "Thinking…";
  drawSlots(position.board);
  const { board, missed } = position;
  const advice = await post("hint", { board, missed, lives, list: current.list.id }, latest.signal());
  const isContradiction = advice.unlisted && past.length > 1 && !position.unlisted;
  letter = isContradiction ? null : advice.hint?.letter;
  drawSlots(position.board);
  drawTurn(advice, isContradiction);
  if (takesFocus) (byId("think-doubts").querySelector("button") ?? byId("think-answer")).focus({ preventScroll: true });
});

function drawSlots(board) {
  const slot = (mark, place) => {
    const isOpen = Boolean(letter) && mark === BLANK;
    const button = el("button", { class: slotClass(mark), disabled: !isOpen }, slotText(mark));
    button.ariaLabel = `Place ${place + 1}${mark === BLANK ? "" : `: ${mark}`}`;
    if (isOpen) button.ariaPressed = false;
    button.addEventListener("click", () => {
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

function drawTurn({ hint, result, board, missed, lives_left, doubts }, isContradiction) {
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
  const goOn = () => go({ ...past.pop(), unlisted: true });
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
}
