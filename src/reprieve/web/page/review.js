// A finished game beside perfect play.
import { capitals, el, fill, number, percent, table } from "./dom.js";
import { bar } from "./widgets.js";

const VERDICTS = {
  best: "★ Best",
  good: "✓ Good",
  inaccuracy: "?! Inaccuracy",
  mistake: "? Mistake",
  blunder: "?? Blunder",
  repeat: "Repeat",
};
const WIDE = { class: "wide-only" };

export function drawReview({ guesses, worst, summary }, node) {
  const row = (guess, index) =>
    el(
      "tr",
      { class: index === worst && "worst" },
      el("td", {}, index === worst ? `${index + 1} ◀` : index + 1),
      el("td", WIDE, el("code", {}, capitals(guess.board))),
      el("td", WIDE, number(guess.candidates)),
      el("td", {}, el("b", {}, capitals(guess.letter)), guess.hit ? " hit" : " miss"),
      el("td", {}, percent(guess.chance_before)),
      el("td", {}, percent(guess.chance_after)),
      el("td", WIDE, bar(guess.chance_after, guess.chance_before)),
      el("td", {}, capitals(guess.best)),
      el("td", {}, VERDICTS[guess.verdict], !guess.proved && "*"),
    );
  const wide = (text) => el("th", WIDE, text);
  const headings = ["#", wide("Board"), wide("Words"), "Guess", "Before", "After", wide("Kept, and given up"), "Best", "Verdict"];
  fill(
    node,
    el("h2", {}, "Review"),
    el("p", { class: "notice", role: "status" }, summary),
    table(headings, guesses.map(row), { class: "review" }),
    el(
      "p",
      { class: "help" },
      "Before and after are a perfect player’s chance to win against any word of the list. Both are taken before the answer is known, so luck plays no part.",
      guesses.some((guess) => !guess.proved) && " * Not proved in time: these are the chances of the best play found.",
    ),
  );
}
