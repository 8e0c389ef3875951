// What the advisor says of a position. Every number is an estimate.
import { aside, el, fill, glyph, help } from "./dom.js";
import { about, bar, chips, ending, folded, rough, verdict } from "./widgets.js";

function drawVerdict({ advice: { letter, chance, board, reason } }, node) {
  if (!letter) return fill(node, ending(!board.includes("_")));
  fill(
    node,
    verdict(
      glyph(letter),
      el("p", {}, el("span", { class: "aside roomy" }, `Try: ${glyph(letter)}`)),
      el("p", {}, el("span", { class: "figure" }, about(chance)), " to win"),
      el("p", {}, el("span", { class: "badge" }, "≈ An estimate, for words people pick")),
    ),
    reason && help(reason),
  );
}

function drawValues({ advice: { letters } }, node) {
  if (!letters.length) return fill(node);
  const cell = (share) => el("td", {}, el("span", { class: "measure" }, bar(share), rough(share)));
  const row = ({ letter, hit, chance }) => el("tr", {}, el("th", { scope: "row" }, glyph(letter)), cell(hit), cell(chance));
  const head = () => el("tr", {}, el("td"), el("th", {}, "to hit"), el("th", {}, "to win"));
  const odds = (some) => el("table", { class: "odds" }, el("thead", {}, head()), el("tbody", {}, some.map(row)));
  fill(node, el("h2", {}, "Each letter’s chance"), folded(letters, odds, node));
}

function drawWords({ advice: { board, likeliest, hidden, unlisted } }, node) {
  if (!board.includes("_")) return fill(node);
  const chip = ({ word, probability, known }) => [el("bdi", {}, word), known ? " " : "* ", aside(rough(probability))];
  const what = /[ -]/.test(board) ? "the secret, or a word of it," : "the secret";
  fill(
    node,
    el("h2", {}, "The likeliest words"),
    chips(likeliest.map(chip), 0, hidden),
    likeliest.some(({ known }) => !known) && help("* No dictionary has this. It is made up from the way that words are spelled."),
    help(`The chance that ${what} is unknown to the advisor is ${about(unlisted)}.`),
  );
}

// A guesser, as options.js describes one.
export const advisor = {
  turn: (ask) => ask("advise").then((advice) => ({ letter: advice.letter, lives_left: advice.lives_left, advice })),
  drawVerdict,
  drawWords,
  drawValues,
  outlook: ({ advice }) => advice.letter && `My chance to win is ${about(advice.chance)}.`,
  noWordFits: "No word that I expected fits those answers.",
  goOn: "They are right: go on",
};
