// A finished game beside perfect play.
import { capitals, el, help, number, refill, table } from "./dom.js";

const MARKS = { best: "★", good: "✓", inaccuracy: "?!", mistake: "?", blunder: "??", repeat: "" };
const WIDE = { class: "wide-only" };

// As the summary writes a chance. It never rounds to all or to nothing.
const percent = (share) => `${(0 < share && share < 1 ? Math.min(Math.max(100 * share, 0.01), 99.99) : 100 * share).toFixed(2)}%`;

export function drawReview({ guesses, worst, summary, notes, listed, clued }, node) {
  const isOpen = (guess) => listed && !clued && !guess.proved;
  const row = (guess, index) =>
    el(
      "tr",
      { class: index === worst && "worst" },
      el("td", {}, index + 1),
      el("td", WIDE, el("code", { dir: "auto" }, capitals(guess.board))),
      listed && el("td", WIDE, number(guess.candidates)),
      el("td", {}, el("b", { class: "guess" }, capitals(guess.letter)), guess.hit ? " hit" : " miss"),
      el("td", {}, el("span", {}, `${percent(guess.chance_before)} →`), " ", el("span", {}, percent(guess.chance_after))),
      el("td", {}, capitals(guess.best), guess.verdict === "best" && guess.best !== guess.letter && " ties"),
      el("td", {}, `${MARKS[guess.verdict]}\u00a0${guess.verdict}`, isOpen(guess) && "*"),
    );
  const wide = (text) => el("th", WIDE, text);
  const headings = ["#", wide("Board"), listed && wide("Words"), "Guess", "Before → after", "Best", "Verdict"].filter(Boolean);
  refill(
    node,
    el("h2", {}, "Review"),
    el("p", { class: "notice", role: "status" }, summary),
    table(headings, guesses.map(row), { class: "review" }),
    notes.map((note) => help(note)),
    guesses.some(isOpen) && help("* Not proved in time: these are the chances of the best play found."),
  );
}
