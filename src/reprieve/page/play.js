// Play: guessing the server's word, or a friend's.
import { Latest, get, post } from "./api.js";
import { BLANK, drawBoard, slotClass, slotText } from "./board.js";
import { byId, capitals, el, fill, glyph, help, onClick, onSubmit, option, quote, refill } from "./dom.js";
import { attempt, ifGone } from "./errors.js";
import { setUpFriend } from "./friend.js";
import { Keyboard, noSuchKey } from "./keyboard.js";
import { current, withList } from "./lists.js";
import { drawReview } from "./review.js";
import { kept, keptForm } from "./store.js";
import { gallows, livesLeft } from "./widgets.js";

const NAMES = { fair: "Fair setter", hard: "Hard setter", cheating: "Cheating setter" };
const form = byId("play-form");
const latest = new Latest();
// `wanted` is a game yet to be dealt, and `waiting` the guesses yet to be answered, in their order.
const [state, set] = kept("play", { game: null, wanted: null, waiting: [], news: "", review: null });
let keyboard, choices, put, lives, isSending;

export function setUp(setup) {
  ({ lives } = setup);
  const type = (typed) => {
    const letter = keyboard.letterFor(typed);
    if (!letter) return set({ news: noSuchKey(typed) }), draw();
    keyboard.focus(letter); // So that an Enter after it repeats the letter, which costs nothing.
    guess({ letter });
  };
  keyboard = new Keyboard(byId("play-keys"), (letter) => guess({ letter }), type);
  const initial = { setter: "fair", size: "", given: "", category: "" };
  [choices, put] = keptForm(form, initial, (name) => (isUntouched() && name !== "given" ? deal() : draw()));
  form.elements.given.addEventListener("change", () => isUntouched() && deal());
  onSubmit("play-form", () => byId("play-game").focus());
  onClick("play-new", () => deal({}, true));
  onSubmit("play-whole", () => {
    const field = byId("play-whole").elements.word;
    if (field.value.trim()) guess({ word: field.value.trim() }), byId("play-game").focus();
    field.value = "";
  });
  onClick("play-to-review", () => (byId("play-review").focus(), byId("play-review").scrollIntoView()));
  setUpFriend(setup, () => ({ lives, given: choices.given }), (puzzle) => deal({ puzzle }, true));
}

export function show(link) {
  const { id, lengths, categories } = current.list;
  const names = Object.keys(categories);
  fill(form.elements.size, option("", "any"), lengths.map((length) => option(length)));
  fill(form.elements.category, option("", "any"), names.map((name) => option(name)));
  byId("play-categories").hidden = !names.length;
  put({ size: lengths.includes(Number(choices.size)) ? choices.size : "", category: names.includes(choices.category) ? choices.category : "" });
  if (link.get("puzzle")) deal({ puzzle: link.get("puzzle") });
  else if (!state.wanted && isUntouched() && state.game?.list !== id) deal();
  else send();
}

// Nothing is lost if such a game is dealt again.
function isUntouched() {
  const { game, wanted, waiting } = state;
  return !waiting.length && (wanted ? !wanted.puzzle : !game || !(game.puzzle || game.guesses || game.tried.length || game.over));
}

function deal({ puzzle } = {}, takesFocus = false) {
  const { setter, size, given, category } = choices;
  set({ wanted: puzzle ? { puzzle } : { setter, length: Number(size) || null, lives, given, category: category || null }, waiting: [] });
  if (takesFocus) byId("play-game").focus();
  send();
}

function guess(move) {
  if (!state.wanted && state.game?.over) return;
  set({ waiting: [...state.waiting, move] });
  send();
}

const send = attempt(async () => {
  draw();
  if (isSending) return;
  isSending = true;
  try {
    while (state.wanted || (state.game && state.waiting.length)) {
      await (state.wanted ? sendDeal(state.wanted) : sendGuess(state.game, state.waiting[0]));
      draw();
    }
  } finally {
    isSending = false;
    draw();
  }
  if (state.game?.over && !state.review) await review(state.game);
});

// What the server has refused it will refuse again. Any other failure leaves the wish standing.
const isRefusal = (error) => [400, 404].includes(error.status);

async function sendDeal(wanted) {
  const listed = { list: current.list.id, listName: current.list.name };
  const dealt = await withList((list) => post("games", { ...wanted, list })).catch((error) => error);
  if (state.wanted !== wanted) return;
  if (dealt instanceof Error) {
    if (isRefusal(dealt)) set({ wanted: null, waiting: [] }), (dealt.remedy ??= []);
    throw dealt;
  }
  latest.signal();
  set({ game: { ...wanted, ...listed, ...dealt }, wanted: null, news: "", review: null });
}

async function sendGuess(before, move) {
  const path = `games/${before.id}`;
  let refusal;
  // The game may be over because of this very guess, if its first answer was lost.
  const seen = await post(`${path}/${move.word ? "words" : "guesses"}`, move)
    .catch((error) => (error.status === 400 ? ((refusal = error.message), get(path)) : Promise.reject(error)))
    .catch(ifGone("New game", () => deal()));
  const waiting = state.wanted ? state.waiting : seen.over ? [] : state.waiting.slice(1);
  set({ game: { ...before, ...seen }, waiting, news: refusal ? `That was not taken: ${refusal}.` : newsOf(move, before, seen) });
}

function newsOf({ letter, word }, before, after) {
  const name = word ? `“${word}”` : glyph(letter);
  if (before.board !== after.board) return `${name} is in the word.`;
  if (before.lives_left !== after.lives_left) return `${name} is not ${word ? "" : "in "}the word.`;
  return `${name} was ${after.given.includes(letter) ? "given" : "tried already"}. That costs nothing.`;
}

async function review({ id }) {
  const node = fill(byId("play-review"), el("h2", {}, "Review"), help("Comparing your game with perfect play…"));
  try {
    set({ review: await get(`games/${id}/review`, latest.signal()).catch(ifGone("New game", () => deal())) });
    draw();
  } catch (error) {
    if (error.name !== "AbortError") node.lastChild.textContent = "The review failed.";
    throw error;
  }
}

function aboutSetter() {
  const { name, built_in, weighted, screened } = current.list;
  const pool = built_in || weighted ? `common words of ${name}` : `words of ${name}`;
  return {
    fair: `The fair setter picks any of the ${pool}.`,
    hard: `The hard setter picks one of the hardest ${pool}.`,
    cheating: `The cheating setter changes its word after each guess, to whichever in ${name} fits and hurts most.`,
  }[choices.setter] + (screened ? " It is never an offensive one." : "");
}

function draw() {
  const { game, wanted, waiting, news } = state;
  byId("play-next").textContent = aboutSetter();
  byId("play-game").ariaBusy = Boolean(wanted);
  byId("play-review").hidden = byId("play-to-review").hidden = !game?.over;
  const keys = [...(game?.keys ?? current.list.keys)].sort(new Intl.Collator("en").compare);
  keyboard.setAlphabet(keys.join(""));
  keyboard.show({ given: game?.given, missed: game?.missed, found: game?.board, waiting: waiting.map(({ letter }) => letter) });
  if (!game) return;
  const about = game.puzzle ? ["A friend’s word"] : [NAMES[game.setter], game.listName];
  byId("play-about").textContent = [...about, game.given && `${capitals(game.given)} given`].filter(Boolean).join(" · ");
  const word = [...(game.word ?? game.board)];
  const slot = (mark, place) => el("span", { class: mark === BLANK && game.over ? "slot unfound" : slotClass(mark) }, slotText(word[place]));
  drawBoard(byId("play-board"), game.board, slot, game.keys);
  byId("play-board").ariaLabel = `Board: ${[...game.board].map((mark) => (mark === BLANK ? "blank" : mark)).join(", ")}`;
  fill(byId("play-gallows"), gallows(game.lives - game.lives_left, game.lives));
  const outcome = game.over ? (game.won ? "You won." : "You lost.") : `${livesLeft(game.lives_left)}.`;
  const said = game.over ? ["The word was ", quote(`“${game.word}”`), "."] : news || "Tap a letter, or type it.";
  refill(byId("play-status"), el("strong", {}, outcome), " ", said);
  const line = (name, text) => text && el("span", {}, `${name}: `, el("bdi", {}, text));
  fill(byId("play-clue"), line("Category", game.category), line("Clue", game.clue), line("Not", game.tried.join(", ")));
  if (state.review) drawReview(state.review, byId("play-review"));
}
