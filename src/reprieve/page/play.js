// Play: guessing the server's word, or a friend's.
import { Latest, get, post } from "./api.js";
import { BLANK, drawBoard, slotClass, slotText } from "./board.js";
import { DOUBLE_TAP_MS, byId, capitals, el, fill, glyph, help, holdTaps, languageName, onClick, onSubmit, option, quote, refill, turnOff } from "./dom.js";
import { attempt } from "./errors.js";
import { hideLink, setUpFriend } from "./friend.js";
import { Keyboard, noSuchKey } from "./keyboard.js";
import { current, withList } from "./lists.js";
import { picture } from "./pictures.js";
import { dropRecord, keepRecord, records } from "./records.js";
import { drawReview } from "./review.js";
import { isSame, kept, keptForm } from "./store.js";
import { livesLeft } from "./widgets.js";

const NAMES = { fair: "Fair setter", hard: "Hard setter", cheating: "Cheating setter" };
const MOST_UNFINISHED = 20;
const form = byId("play-form");
const latest = new Latest();
// `wanted` is a game yet to be dealt, and `waiting` the moves yet to be answered, in their order.
// `dealt` has each list's last game, which tells the back end what not to deal again.
const [state, set] = kept("play", { game: null, wanted: null, waiting: [], news: "", review: null, dealt: {} });
let keyboard, choices, put, lives, isSending, hintPause;

export function setUp(setup) {
  ({ lives } = setup);
  const type = (typed) => {
    const letter = keyboard.letterFor(typed);
    if (!letter) return set({ news: noSuchKey(typed) }), draw();
    keyboard.focus(letter); // So that an Enter after it repeats the letter, which costs nothing.
    guess({ letter });
  };
  keyboard = new Keyboard(byId("play-keys"), (letter) => guess({ letter }), type);
  const initial = { setter: "fair", size: "", given: "", category: "", picture: "gallows" };
  [choices, put] = keptForm(form, initial, (name) => {
    if (name === "given") hideLink();
    if (isUntouched() && !["given", "picture"].includes(name)) dealInstead();
    else draw();
  });
  form.elements.given.addEventListener("change", () => isUntouched() && dealInstead());
  returnFocusAfterTaps();
  onSubmit("play-form", () => byId("play-game").focus());
  onClick("play-new", () => deal({}, true));
  onClick("play-back", () => (holdTaps(), goOnWith(leftGame()), byId("play-game").focus()));
  onClick("play-hint", () => {
    hintPause = setTimeout(() => ((hintPause = null), draw()), DOUBLE_TAP_MS);
    guess({ hint: true });
  });
  onSubmit("play-whole", () => {
    const field = byId("play-whole").elements.word;
    if (field.value.trim()) guess({ word: field.value.trim() }), byId("play-game").focus();
    field.value = "";
  });
  onClick("play-to-review", () => (byId("play-review").focus(), byId("play-review").scrollIntoView()));
  setUpFriend(setup, () => ({ lives, given: choices.given }), (puzzle) => deal({ puzzle }, true));
}

// Letters typed on a menu are the menu's. Whoever chose by a tap will want to type guesses next.
function returnFocusAfterTaps() {
  let isByTap;
  form.addEventListener("pointerdown", () => (isByTap = true));
  form.addEventListener("keydown", () => (isByTap = false));
  const giveBack = (selector) => ({ target }) => isByTap && target.matches(selector) && byId("play-game").focus({ preventScroll: true });
  form.addEventListener("change", giveBack("select"));
  form.addEventListener("click", giveBack("[type=radio]"));
}

export function show(link) {
  const { lengths, categories } = current.list;
  const [names, puzzle] = [Object.keys(categories), link.get("puzzle")];
  fill(form.elements.size, option("", "any"), lengths.map((length) => option(length)));
  fill(form.elements.category, option("", "any"), names.map((name) => option(name)));
  byId("play-categories").hidden = !names.length;
  put({ size: lengths.includes(Number(choices.size)) ? choices.size : "", category: names.includes(choices.category) ? choices.category : "" });
  hideLink();
  const begun = puzzle && records("game").find(({ game }) => game.puzzle === puzzle);
  if (begun) goOnWith(begun.game);
  else if (puzzle) deal({ puzzle });
  else if (!state.wanted && isUntouched() && state.game?.listKey !== current.key) deal();
  else send();
}

const isBegun = (game) => Boolean(game.puzzle || game.guesses || game.tried.length || game.hints || game.over);

// Nothing is lost if such a game is dealt again.
function isUntouched() {
  const { game, wanted, waiting } = state;
  return !waiting.length && (wanted ? !wanted.puzzle : !game || !isBegun(game));
}

export const isCurrentGame = (game) => game.key === state.game?.key;
const leftGame = () => records("game").find(({ game }) => !isCurrentGame(game))?.game;

export function goOnWith(game) {
  latest.signal();
  set({ game, wanted: null, waiting: [], news: "", review: null });
  send();
}

function deal({ puzzle, after = state.dealt[current.key]?.saved } = {}, takesFocus = false) {
  const { setter, size, given, category } = choices;
  set({ wanted: puzzle ? { puzzle } : { setter, length: Number(size) || null, lives, given, category: category || null, after }, waiting: [] });
  if (takesFocus) byId("play-game").focus();
  send();
}

// The word that nobody has guessed at is still to come.
const dealInstead = () => deal(state.game?.listKey === current.key && !isBegun(state.game) ? { after: state.game.after ?? null } : {});

// A doubled tap is one guess, and what was said of it stands.
function guess(move) {
  const last = state.waiting.at(-1) ?? (!state.wanted && state.game?.lastMove);
  if ((!state.wanted && state.game?.over) || (move.letter && isSame(move, last))) return;
  set({ waiting: [...state.waiting, move] });
  send();
}

const send = attempt(async () => {
  draw();
  if (isSending) return;
  let refusal;
  isSending = true;
  try {
    while (state.wanted || (state.game && state.waiting.length)) {
      if (state.wanted) refusal = (await sendDeal(state.wanted)) ?? refusal;
      else await sendMove(state.game, state.waiting[0]);
      draw();
    }
  } finally {
    isSending = false;
    draw();
  }
  if (refusal) throw Object.assign(refusal, { remedy: refusal.remedy ?? [] });
  if (state.game?.over && !state.review) await review(state.game);
});

// What the server has refused it will refuse again. Any other failure leaves the wish standing.
const isRefusal = (error) => [400, 404].includes(error.status);

// It returns a refusal. A bad link must still leave a game to play.
async function sendDeal(wanted) {
  const listed = { list: current.list.id, listKey: current.key, listName: current.list.name };
  const dealt = await withList((list) => post("games", { ...wanted, list })).catch((error) => error);
  if (state.wanted !== wanted) return;
  if (dealt instanceof Error) {
    if (!isRefusal(dealt)) throw dealt;
    set({ wanted: null, waiting: [] });
    if (wanted.puzzle && !state.game) set({ wanted: { lives, setter: "fair" } });
    return dealt;
  }
  latest.signal();
  const game = { ...wanted, ...listed, ...dealt, key: dealt.id };
  if (!game.puzzle) set({ dealt: { ...state.dealt, [game.listKey]: { key: game.key } } });
  set({ game, wanted: null, news: "", review: null });
  remember(game);
}

// A game that is left unfinished can be taken up again, so nothing need ask before it leaves one.
function remember(game) {
  const { key, listKey, saved } = game;
  if (state.dealt[listKey]?.key === key) set({ dealt: { ...state.dealt, [listKey]: { key, saved } } });
  if (game.over) dropRecord("game", key);
  else if (isBegun(game)) keepRecord("game", key, { game });
  for (const { id } of records("game").slice(MOST_UNFINISHED)) dropRecord("game", id);
}

// Makes a request about a game. If the back end no longer has the game, it is set up again.
async function withGame(game, ask) {
  try {
    return await ask(`games/${game.id}`);
  } catch (error) {
    if (error.status !== 404) throw error;
    const resumed = withList(() => post("games", { saved: game.saved }), game.list);
    ({ id: game.id } = await resumed.catch((lost) => Promise.reject(isRefusal(lost) ? Object.assign(lost, { remedy: [() => deal(), "New game"] }) : lost)));
    return ask(`games/${game.id}`);
  }
}

async function sendMove(before, move) {
  const [route, body] = move.hint ? ["hints", {}] : [move.word ? "words" : "guesses", move];
  let refusal;
  // The game may be over because of this very guess, if its first answer was lost.
  const seen = await withGame(before, (path) =>
    post(`${path}/${route}`, body).catch((error) => (error.status === 400 ? ((refusal = error.message), get(path)) : Promise.reject(error))),
  );
  const game = { ...before, ...seen, lastMove: move };
  remember(game);
  if (!isCurrentGame(game)) return;
  const waiting = state.wanted ? state.waiting : seen.over ? [] : state.waiting.slice(1);
  set({ game, waiting, news: refusal ? `That was not taken: ${refusal}.` : newsOf(move, before, seen) });
}

// It goes by the guess alone, as another tab may have changed the rest.
function newsOf({ letter, word, hint }, before, after) {
  if (hint) return "The hint cost a life.";
  if (word) return `“${word}” ${before.lives_left === after.lives_left ? "was tried already. That costs nothing" : "is not the word"}.`;
  if (after.given.includes(letter)) return `${glyph(letter)} was given. That costs nothing.`;
  if ((before.board + before.missed).includes(letter)) return `${glyph(letter)} was tried already. That costs nothing.`;
  return `${glyph(letter)} is ${after.board.includes(letter) ? "" : "not "}in the word.`;
}

async function review(game) {
  const node = fill(byId("play-review"), el("h2", {}, "Review"), help("Comparing your game with perfect play…"));
  try {
    const signal = latest.signal();
    set({ review: await withGame(game, (path) => get(`${path}/review`, signal)) });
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
  byId("play-back").hidden = !leftGame() || Boolean(game && !game.over && (game.guesses || game.hints));
  turnOff("play-hint", !game || game.over || game.lives_left < 2 || hintPause);
  if (!game) return;
  const about = game.puzzle ? [`A friend’s word${game.language ? `, in ${languageName(game.language)}` : ""}`] : [NAMES[game.setter], game.listName];
  byId("play-about").textContent = [...about, game.given && `${capitals(game.given)} given`].filter(Boolean).join(" · ");
  const word = [...(game.word ?? game.board)];
  const slot = (mark, place) => el("span", { class: mark === BLANK && game.over ? "slot unfound" : slotClass(mark) }, slotText(word[place]));
  drawBoard(byId("play-board"), game.board, slot, game.keys);
  byId("play-board").ariaLabel = `Board: ${[...game.board].map((mark) => (mark === BLANK ? "blank" : mark)).join(", ")}`;
  fill(byId("play-gallows"), picture(choices.picture, game.lives - game.lives_left, game.lives));
  const outcome = game.over ? (game.won ? "You won." : "You lost.") : `${livesLeft(game.lives_left)}.`;
  const said = game.over ? ["The word was ", quote(`“${game.written}”`), "."] : news || "Tap a letter, or type it.";
  refill(byId("play-status"), el("strong", {}, outcome), " ", said);
  const line = (name, text) => text && el("span", {}, `${name}: `, el("bdi", {}, text));
  fill(byId("play-clue"), line("Category", game.category), line("Clue", game.clue), line("Not", game.tried.join(", ")));
  if (state.review) drawReview(state.review, byId("play-review"));
}
