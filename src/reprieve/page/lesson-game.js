// A pupil's way through a lesson. Its words are spelled already, so this only compares letters.

export const [UNPLAYED, WON, HINTED, SECOND_TRY, LOST] = [0, 1, 2, 3, 4];

const FRESH = { guessed: "", hints: 0, seconds: 0, isOver: false };

function shuffled(count) {
  const order = [];
  for (let at = 0; at < count; at++) order.splice(Math.floor(Math.random() * (at + 1)), 0, at);
  return order;
}

export class LessonGame {
  #lesson;

  // `state` is plain data, to be stored. Its `queue` begins with the word that is being played.
  constructor(lesson, state) {
    this.#lesson = lesson;
    this.state = state ?? { queue: lesson.in_order ? [...lesson.words.keys()] : shuffled(lesson.words.length), outcomes: lesson.words.map(() => UNPLAYED), turn: 1, name: "", ...FRESH };
  }

  get word() {
    const [letters, written, clue, category] = this.#lesson.words[this.state.queue[0]];
    return { letters, written: written || letters, clue, category };
  }

  get board() {
    const { keys, given } = this.#lesson;
    return [...this.word.letters].map((mark) => (keys.includes(mark) && !(given + this.state.guessed).includes(mark) ? "_" : mark)).join("");
  }

  get missed() {
    return [...this.state.guessed].filter((letter) => !this.word.letters.includes(letter)).join("");
  }

  get livesLeft() {
    return this.#lesson.lives - [...this.missed].length - this.state.hints;
  }

  get isWon() {
    return !this.board.includes("_");
  }

  get secondsLeft() {
    return (this.#lesson.timer ?? Infinity) - this.state.seconds;
  }

  get mayHint() {
    return this.#lesson.hints && !this.state.isOver && this.livesLeft > 1;
  }

  hasGuessed(letter) {
    return (this.#lesson.given + this.state.guessed).includes(letter);
  }

  guess(letter) {
    if (this.state.isOver || this.hasGuessed(letter)) return;
    this.state.guessed += letter;
    this.#settle();
  }

  // It returns the letter: the first that is hidden.
  hint() {
    const letter = [...this.word.letters][[...this.board].indexOf("_")];
    this.state.hints += 1;
    this.guess(letter);
    return letter;
  }

  tick() {
    this.state.seconds += 1;
    this.#settle();
  }

  next() {
    Object.assign(this.state, FRESH, { queue: this.state.queue.slice(1), turn: this.state.turn + 1 });
  }

  // A word that is lost comes back once, at the end.
  #settle() {
    const { queue, outcomes, hints } = this.state;
    const [[at], isFirstTry] = [queue, outcomes[queue[0]] === UNPLAYED];
    this.state.isOver = this.isWon || this.livesLeft <= 0 || this.secondsLeft <= 0;
    if (!this.state.isOver) return;
    outcomes[at] = !this.isWon ? LOST : !isFirstTry ? SECOND_TRY : hints ? HINTED : WON;
    if (isFirstTry && !this.isWon) queue.push(at);
  }
}
