// Think of a word: the engine guesses, and the player answers.
import { about, drawLetters, drawLikeliest } from "./advice.js";
import { Latest, post } from "./api.js";
import { attempt, byId, capitals, counted, el, fill, percent } from "./dom.js";
import { IF_LISTED, doubtText } from "./hint.js";
import { current, onNewList } from "./lists.js";
import { Options, forAdvisor } from "./options.js";
import { sayIfPreparing } from "./preparing.js";
import { BLANK, blankBoard, drawBoard, gallows, livesLeft, shapeOf, slotClass, slotText } from "./widgets.js";

const latest = new Latest();
const marked = new Set();
let game; // Its shape and the answers so far. The server works out the rest.
let lives, options, letter, shown;
let wanted; // The game last asked about, while its answer is awaited.

export function setUp(setup) {
  ({ lives } = setup);
  options = new Options(byId("think-options"), setup.languages, askAgain);
  onNewList(() => (game = shown = wanted = null));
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

const askAgain = () => (wanted ?? game ? go(wanted ?? game, false) : start(false));
const undo = () => game && go({ ...game, answers: game.answers.slice(0, -1) });

function answer() {
  const places = [...marked].map((place) => place + 1);
  if (letter) go({ ...game, answers: [...game.answers, { letter, places }] });
}

// The game changes only once the server has taken it, so a failed request can be made again.
const go = attempt(async (next, takesFocus = true) => {
  const question = byId("think-question");
  const [signal, chosen] = [latest.signal(), options.take()];
  [wanted, letter] = [next, null];
  question.textContent = "Thinking…";
  try {
    const asked = { ...next, lives, list: current.list.id, listed: chosen.listed, ...forAdvisor(chosen) };
    const { turn, doubtful } = await sayIfPreparing(post("think", asked, signal), chosen, byId("think-preparing"));
    [game, wanted] = [next, null];
    drawTurn(turn, doubtful, takesFocus);
  } catch (error) {
    if (signal.aborted) return;
    wanted = null;
    shown ? drawTurn(...shown) : fill(question);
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

function outlook({ hint, advice }) {
  if (advice) return advice.letter && `My chance to win is ${about(advice.chance)}.`;
  if (!hint?.candidates || hint.chance === null) return letter && "I am going by spelling alone.";
  const chance = `${hint.method === "exact" ? "" : "at least "}${percent(hint.chance)}`;
  return `${counted(hint.candidates, "word fits", "words fit")}, and I win ${chance} ${IF_LISTED}.`;
}

function drawThoughts(advice) {
  options.showUnderstanding(advice);
  byId("think-advice").hidden = !advice?.letter;
  if (!advice) return;
  drawLikeliest(advice, byId("think-words"));
  drawLetters(advice, byId("think-values"));
}

function drawTurn(turn, isContradiction, takesFocus) {
  const { hint, advice, result, board, missed, lives_left, doubts } = turn;
  const asked = (hint ?? advice)?.letter;
  shown = [turn, isContradiction];
  letter = isContradiction ? null : asked;
  marked.clear();
  drawSlots(board);
  byId("think-undo").disabled = !game.answers.length;
  const ending = result === "won" ? ["Your word is ", el("strong", {}, board), "."] : "I am out of lives. You win.";
  const question = asked && ["Where is ", el("strong", {}, capitals(asked)), "? Tap each place."];
  fill(byId("think-question"), asked && isContradiction ? "Wait a moment." : (question ?? ending));
  byId("think-answer").hidden = !letter;
  fill(byId("think-gallows"), gallows(lives - lives_left, lives));
  const misses = missed && `Missed: ${[...capitals(missed)].join(" ")}. `;
  fill(byId("think-status"), el("strong", {}, `${livesLeft(lives_left)}. `), misses, outlook(turn));
  drawThoughts(advice);
  const goOn = () => drawTurn(turn, false, true);
  byId("think-doubts").hidden = !isContradiction;
  fill(
    byId("think-doubts"),
    isContradiction && [
      el("p", {}, el("b", {}, advice ? "No word that I expected fits those answers." : "No word in the list fits those answers.")),
      doubts.map((doubt) => el("p", {}, doubtText(doubt))),
      el("p", { class: "controls" },
        el("button", { onclick: undo }, "Undo my last answer"),
        el("button", { onclick: goOn }, advice ? "They are right: go on" : "They are right: my word is not listed")),
    ],
  );
  if (takesFocus) (byId("think-doubts").querySelector("button") ?? byId("think-answer")).focus({ preventScroll: true });
}
