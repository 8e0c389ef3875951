// A board that is typed into. A slot takes one mark and then lets go of the keyboard, so the next
// letter can never land in a place that was not chosen.
import { drawBoard, mostToTap, slotClass, slotText } from "./board.js";
import { el } from "./dom.js";

export class Slots {
  #node;
  #handlers;
  #board = "";
  #open = null; // The slot that awaits a mark.
  #first; // Those that took the last marks. The arrows go on from there.
  #last;

  // `enter(places, marks)` says whether it took them. `isKey(text)` knows a finished letter.
  // `read(text, take)` gives `take` the board that pasted text means.
  constructor(node, handlers) {
    [this.#node, this.#handlers] = [node, handlers];
    node.addEventListener("keydown", (event) => this.#press(event));
  }

  get #inputs() {
    return [...this.#node.querySelectorAll("input")];
  }

  // The slots are kept while the shape stays, so that the caret and a composition stay too.
  draw(board, keys) {
    const most = mostToTap(this.#node);
    const layout = board.replace(/[^ ]/gu, "_") + keys[0] + most;
    if (this.#node.dataset.drawn !== layout) drawBoard(this.#node, board, (_, place) => this.#slot(place), keys, most);
    [this.#board, this.#node.dataset.drawn] = [board, layout];
    for (const input of this.#inputs) if (!input.dataset.composing) this.#show(input);
  }

  // For the letter that replaces a typo.
  reopen() {
    this.#first?.focus();
  }

  #show(input) {
    const mark = [...this.#board][input.dataset.place];
    if (input.value !== slotText(mark)) input.value = slotText(mark);
    input.className = slotClass(mark);
  }

  #slot(place) {
    const plain = { autocomplete: "off", autocapitalize: "off", autocorrect: "off", spellcheck: "false" };
    const input = el("input", { ...plain, "data-place": place, "aria-label": `Place ${place + 1}` });
    input.addEventListener("focus", () => ((this.#open = input), input.select()));
    input.addEventListener("blur", () => (delete input.dataset.composing, this.#show(input)));
    input.addEventListener("compositionstart", () => (input.dataset.composing = true));
    input.addEventListener("compositionend", (event) => this.#take(input, event.data));
    input.addEventListener("input", (event) => {
      // Phones compose even plain letters, and would not end that until a space.
      if (!event.isComposing || this.#handlers.isKey(event.data ?? "")) this.#take(input, event.data ?? input.value);
    });
    return input;
  }

  #take(input, typed) {
    delete input.dataset.composing;
    const isBoard = [...typed].length > 1 && !/^[\p{L}\p{M}]+$/u.test(typed);
    if (isBoard) this.#handlers.read(typed, (board) => this.#fill(input, board));
    else this.#fill(input, typed);
  }

  // Pasted text runs on into the slots that follow.
  #fill(input, typed) {
    const inputs = this.#inputs.slice(this.#inputs.indexOf(input));
    const marks = [...typed.normalize().replace(/\s/g, "").replace("’", "'")].slice(0, inputs.length);
    if (this.#open === input && (marks.length || !typed)) {
      const places = inputs.slice(0, marks.length || 1).map((one) => Number(one.dataset.place));
      if (this.#handlers.enter(places, marks.length ? marks : ["_"]) && marks.some((mark) => mark !== "_")) {
        [this.#open, this.#first, this.#last] = [null, input, inputs[marks.length - 1]];
        this.#node.focus({ preventScroll: true });
      }
    }
    this.#show(input);
  }

  #press(event) {
    const forward = this.#node.dir === "rtl" ? -1 : 1;
    const by = { ArrowLeft: -forward, ArrowRight: forward, " ": 1 }[event.key];
    if (!by || event.isComposing || !this.#inputs.length) return;
    event.preventDefault();
    this.#inputs[this.#inputs.indexOf(event.target === this.#node ? this.#last : event.target) + by]?.focus();
  }
}
