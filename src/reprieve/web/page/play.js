// Play: guessing the server's word, and the review afterwards.
import { Latest, get, post } from "./api.js";
import { attempt, byId, capitals, el, fill } from "./dom.js";
import { current, onNewList } from "./lists.js";
import { drawReview } from "./review.js";
import { BLANK, Keyboard, drawBoard, gallows, livesLeft, slotClass, slotText } from "./widgets.js";

const ABOUT = {
  fair: "The fair setter picks a common word.",
  hard: "The hard setter picks one of the hardest common words.",
  cheating: "The cheating setter changes its word after each guess, to whichever fits and hurts most.",
};
const latest = new Latest();
let game, keyboard, form, lives;
let turns = Promise.resolve(); // Quick typing must reach the server in order.

const inTurn = (action) => (turns = turns.then(attempt(action)));

export function setUp(setup) {
  ({ lives } = setup);
  form = byId("play-form");
  keyboard = new Keyboard(byId("play-keys"), (letter) => inTurn(() => guess(letter)));
  onNewList((list) => {
    game = null;
    keyboard.setAlphabet(list.alphabet);
    fill(form.elements.size, el("option", { value: "" }, "any"), list.lengths.map((n) => el("option", {}, n)));
  });
  form.addEventListener("change", () => game?.guesses && !game.over ? describe() : inTurn(start));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    keyboard.focus();
    inTurn(start);
  });
}

export function show() {
  if (!game) inTurn(start);
}

function describe() {
  const setter = form.elements.setter.value;
  byId("play-about").textContent = ABOUT[setter] + (game && game.setter !== setter ? " It takes over in the next game." : "");
}

async function start() {
  latest.signal();
  const [setter, length] = [form.elements.setter.value, Number(form.elements.size.value) || null];
  game = { setter, ...(await post("games", { list: current.list.id, lives, setter, length })) };
  byId("play-review").hidden = true;
  describe();
  draw("Tap a letter, or type it.");
}

async function guess(letter) {
  if (!game || game.over) return;
  const isRepeat = game.guesses.includes(letter);
  Object.assign(game, await post(`games/${game.id}/guesses`, { letter }));
  const answer = game.board.includes(letter) ? "is in the word." : "is not in the word.";
  draw(`${capitals(letter)} ${isRepeat ? "was tried already. That costs nothing." : answer}`);
  if (game.over) review();
}

function draw(news) {
  const word = [...(game.word ?? game.board)];
  const slot = (mark, place) =>
    el("span", { class: mark === BLANK && game.over ? "slot unfound" : slotClass(mark) }, slotText(word[place]));
  drawBoard(byId("play-board"), game.board, slot);
  byId("play-board").ariaLabel = `Board: ${[...game.board].map((mark) => (mark === BLANK ? "blank" : mark)).join(", ")}`;
  fill(byId("play-gallows"), gallows(game.lives - game.lives_left, game.lives));
  const outcome = game.over ? (game.won ? "You won." : "You lost.") : `${livesLeft(game.lives_left)}.`;
  fill(byId("play-status"), el("strong", {}, outcome), " ", game.over ? `The word was ${game.word}.` : news);
  keyboard.show(game);
}

const review = attempt(async () => {
  const node = fill(byId("play-review"), el("h2", {}, "Review"), el("p", { class: "help" }, "Comparing your game with perfect play…"));
  node.hidden = false;
  drawReview(await get(`games/${game.id}/review`, latest.signal()), node);
});
