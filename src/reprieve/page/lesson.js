// The pupil's screen. The lesson comes from the link or, in a file of its own, from that file.
import { BLANK, drawBoard, isLetter, slotClass } from "./board.js";
import { DOUBLE_TAP_MS, byId, el, fill, glyph, holdTaps, onClick, onSubmit, refill, saveFile, turnOff } from "./dom.js";
import { Keyboard } from "./keyboard.js";
import { readLesson, resultCode } from "./lesson-code.js";
import { HINTED, LOST, LessonGame, SECOND_TRY, WON } from "./lesson-game.js";
import { TEXTS } from "./lesson-texts.js";
import { picture } from "./pictures.js";

const WARNING_SECONDS = 10;
const lessonCode = document.querySelector("meta[name=lesson]")?.content ?? location.hash.slice(1);
const typedEarly = [];
let lesson, texts, game, keyboard, news, isStopped, pause;

// A learning platform may show the file in a frame that has no storage.
function withStorage(use) {
  try {
    return use(localStorage, `reprieve.1.lesson.${lesson.id}`);
  } catch {
    byId("not-kept").hidden = false;
  }
}

const storedState = () => withStorage((storage, key) => JSON.parse(storage.getItem(key)));
const storeState = () => withStorage((storage, key) => storage.setItem(key, JSON.stringify(game.state)));

function begin(opened) {
  const language = Object.hasOwn(TEXTS, opened.language) ? opened.language : "en";
  [lesson, texts, document.documentElement.lang] = [opened, TEXTS[language], language];
  document.title = byId("title").textContent = lesson.title || texts.title;
  for (const node of document.querySelectorAll("[data-text]")) node.textContent = texts[node.dataset.text];
  byId("keys").setAttribute("aria-label", texts.keys);
  keyboard = new Keyboard(byId("keys"), guess, type);
  keyboard.setAlphabet([...lesson.keys].sort(new Intl.Collator(lesson.language).compare).join(""));
  game = new LessonGame(lesson, storedState());
  listen();
  if (lesson.timer) setInterval(tick, 1000);
  update();
  typedEarly.forEach(type);
}

function listen() {
  const ask = (isAsking) => ((byId("sure").hidden = !isAsking), byId(isAsking ? "no" : "restart").focus());
  const turnTo = (action) => () => {
    action();
    news = null;
    holdTaps();
    update();
    byId(isAtResults() ? "score" : "question").focus();
  };
  onClick("next", turnTo(() => game.next()));
  onClick("stop", turnTo(() => (isStopped = true)));
  onClick("go-on", turnTo(() => (isStopped = false)));
  onClick("restart", () => ask(true));
  onClick("no", () => ask(false));
  onClick("yes", turnTo(() => (([game, isStopped] = [new LessonGame(lesson), false]), ask(false))));
  onClick("hint", () => {
    news = texts.hinted(glyph(game.hint()));
    pause = setTimeout(() => ((pause = null), draw()), DOUBLE_TAP_MS); // A doubled tap must not cost two lives.
    update();
  });
  byId("name").addEventListener("input", ({ target }) => ((game.state.name = target.value), update()));
  onSubmit("hand-in", saveResults);
  onClick("copy", () => (byId("code").select(), navigator.clipboard?.writeText(byId("code").value).catch(() => {})));
  // Two tabs with the same lesson are one game.
  addEventListener("storage", () => ((game = new LessonGame(lesson, storedState() ?? game.state)), draw()));
}

const isAtResults = () => isStopped || !game.state.queue.length;

function type(typed) {
  const letter = keyboard.letterFor(typed);
  if (letter) guess(letter);
  else (news = texts.noKey(glyph(typed))), draw();
}

function guess(letter) {
  if (isAtResults() || game.state.isOver || (news && game.state.guessed.endsWith(letter))) return;
  news = texts[game.hasGuessed(letter) ? "tried" : game.word.letters.includes(letter) ? "hit" : "miss"](glyph(letter));
  keyboard.focus(letter); // So that an Enter after it presses nothing else.
  game.guess(letter);
  update();
}

function tick() {
  if (document.hidden || isAtResults() || game.state.isOver) return;
  game.tick();
  update();
}

function update() {
  storeState();
  draw();
}

function draw() {
  [byId("game").hidden, byId("results").hidden] = [isAtResults(), !isAtResults()];
  (isAtResults() ? drawResults : drawGame)();
}

const inItsLanguage = (text, attributes = {}) => el("bdi", { lang: lesson.language, ...attributes }, text);

function drawGame() {
  const { word, board, livesLeft, secondsLeft, state: { isOver, turn, queue } } = game;
  const all = lesson.words.length;
  byId("progress").textContent = turn <= all ? texts.progress(turn, all) : `${texts.again} (${turn - all}/${turn - all + queue.length - 1})`;
  byId("timer").textContent = lesson.timer ? `${Math.floor(secondsLeft / 60)}:${String(secondsLeft % 60).padStart(2, "0")}` : "";
  refill(byId("warning"), !isOver && secondsLeft <= WARNING_SECONDS && texts.seconds(Math.min(WARNING_SECONDS, lesson.timer)));
  refill(byId("picture"), picture(lesson.picture, lesson.lives - livesLeft, lesson.lives, texts.lives(livesLeft)));
  refill(byId("clue"), word.category && el("span", {}, inItsLanguage(word.category, { class: "aside" })), word.clue && inItsLanguage(word.clue));
  const ending = game.isWon ? texts.won : livesLeft > 0 ? texts.timeUp : texts.lost;
  const said = isOver ? [`${texts.itWas} `, inItsLanguage(word.written, { class: "quoted" }), "."] : (news ?? texts.start);
  refill(byId("status"), el("strong", {}, isOver ? ending : texts.lives(livesLeft)), " ", said);
  drawWord(word, board, isOver);
  keyboard.show({ given: lesson.given, missed: game.missed, found: board }, texts);
  byId("hint").hidden = !lesson.hints || isOver;
  turnOff("hint", !game.mayHint || pause);
  byId("next").textContent = queue.length > 1 ? texts.next : texts.finish;
  const wasOver = !byId("next").hidden;
  byId("next").hidden = !isOver;
  if (isOver && !wasOver) byId("next").focus();
}

// A letter that is found looks as it was written, unless spelling has changed the word's length.
function drawWord({ letters, written }, board, isOver) {
  const marks = [...([...written].length === [...letters].length ? written : letters)];
  const slot = (mark, place) =>
    el("span", { class: mark === BLANK && isOver ? "slot unfound" : slotClass(mark) }, (mark !== BLANK || isOver) && marks[place].replace(/^\p{M}/u, "◌$&"));
  drawBoard(byId("board"), board, slot, lesson.keys);
  const spoken = [...board].map((mark) => (mark === BLANK ? texts.blank : mark === " " ? texts.gap : mark)).join(", ");
  byId("board").setAttribute("aria-label", spoken);
  refill(byId("spoken"), !isOver && spoken);
}

const wordsThat = (...outcomes) => lesson.words.filter((_, at) => outcomes.includes(game.state.outcomes[at])).map(([letters, written]) => written || letters);
const wordGroups = () => [[texts.wonWords, wordsThat(WON, HINTED)], [texts.practise, wordsThat(SECOND_TRY, LOST)]].filter(([, words]) => words.length);
const scoreText = () => texts.score(wordsThat(WON, HINTED).length, lesson.words.length);

function drawResults() {
  const { name, outcomes, queue } = game.state;
  const group = ([title, words]) => [el("h3", {}, title), el("ul", { class: "chips" }, words.map((word) => el("li", {}, inItsLanguage(word))))];
  byId("score").textContent = scoreText();
  refill(byId("lists"), wordGroups().map(group));
  if (byId("name").value !== name) byId("name").value = name;
  byId("coded").hidden = !name.trim();
  byId("code").value = resultCode(lesson.id, name.trim().normalize(), outcomes);
  byId("go-on").hidden = !queue.length;
}

// It holds the lesson too, so that it can be graded by itself.
function saveResults() {
  const name = game.state.name.trim();
  const lists = wordGroups().map(([title, words]) => `${title}: ${words.join(", ")}`);
  const lines = [document.title, name, scoreText(), ...lists, "", byId("code").value, "", lessonCode, ""];
  saveFile(`${name} - ${document.title}.txt`, lines.join("\n"), "text/plain");
}

addEventListener("keydown", (event) => game || event.ctrlKey || event.metaKey || (isLetter(event.key) && typedEarly.push(event.key)));
addEventListener("hashchange", () => location.reload());
readLesson(lessonCode).then(begin).catch(() => {
  const language = Object.keys(TEXTS).find((code) => navigator.language.startsWith(code)) ?? "en";
  Object.assign(byId("trouble"), { hidden: false, lang: language, textContent: TEXTS[language].damaged });
});
