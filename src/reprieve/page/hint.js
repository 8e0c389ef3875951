// What proved play on the list says of a position.
import { counted, el, fill, glyph, help, percent } from "./dom.js";
import { asWritten } from "./lists.js";
import { bar, chips, ending, folded, verdict } from "./widgets.js";

const IF_LISTED = "if the word is listed";

const isPhrase = (hint) => hint.parts.some((part) => part.board !== hint.board);

function hintLines(hint) {
  const line = (kind, ...text) => el("p", {}, el("span", { class: kind }, text));
  const title = line("aside roomy", `${hint.method === "exact" ? "Best guess" : "Try"}: ${glyph(hint.letter)}`);
  if (hint.method === "model") {
    const why = hint.parts.every((part) => part.candidates) ? "Guessed word by word" : isPhrase(hint) ? "Not all its words are listed" : "No listed word fits";
    return [title, line("figure", "Likeliest to hit"), line("badge", `≈ ${why}: not proved`)];
  }
  const most = percent(1 - hint.lower / hint.weight);
  return [
    title,
    hint.chance !== null && el("p", {}, el("span", { class: "figure" }, percent(hint.chance)), ` to win ${IF_LISTED}`),
    hint.method === "exact"
      ? line("badge proved", "✓ Proved: no play does better")
      : line("badge", `≈ Not proved in time: at most ${most}`),
  ];
}

function wordLists(hint) {
  const most = hint.parts.length > 1 ? 10 : undefined;
  return (hint.method === "model" ? hint.parts : [hint]).map(({ board, candidates, likeliest, hidden }) => {
    const isWithin = hint.method === "model" && !isPhrase(hint); // The list has them only inside phrases.
    const fit = isWithin ? "Not an entry, but a word of one:" : counted(candidates, "word fits", "words fit");
    const title = candidates ? fit : "Not in the list. Perhaps:";
    return [
      el("h2", {}, title, isPhrase(hint) && hint.method === "model" && el("code", { class: "aside" }, [...board].join(" "))),
      chips(likeliest.slice(0, most).map(asWritten), candidates - (most ?? likeliest.length), hidden),
    ];
  });
}

export const doubtText = ({ letter, words }) =>
  `But for the answer about ${glyph(letter)}, it could be ${words.join(", ")}.`;

function drawVerdict({ hint, result }, node) {
  fill(node, hint ? verdict(glyph(hint.letter), ...hintLines(hint)) : ending(result === "won"));
}

function drawWords({ hint, doubts }, node) {
  fill(node, hint && wordLists(hint), doubts.map((doubt) => help(doubtText(doubt))));
}

// Each letter needs a search of its own, so a view that gives no `ask` goes without.
async function drawValues({ hint }, node, ask) {
  if (!hint || !ask) return fill(node);
  if (!node.firstChild) fill(node, help("Weighing the other letters…"));
  const { to, letters } = await ask("letters");
  const row = ({ letter, chance, most }) => [
    el("dt", {}, glyph(letter)),
    el("dd", {}, bar(chance, most)),
    el("dd", {}, chance === most ? percent(chance) : `${percent(chance).slice(0, -1)}–${percent(most)}`),
  ];
  const bars = (some) => el("dl", { class: "bars" }, some.map(row));
  fill(
    node,
    el("h2", {}, to === "win" ? `Chance to win after each letter, ${IF_LISTED}` : `Chance that each letter hits, ${IF_LISTED}`),
    folded(letters, bars, node),
    letters.some(({ chance, most }) => chance < most) &&
      help("A hatched range was not narrowed in time. The true value lies within it."),
  );
}

function outlook({ hint }) {
  if (!hint?.candidates || hint.chance === null) return hint && "My play is not proved here.";
  const chance = `${hint.method === "exact" ? "" : "at least "}${percent(hint.chance)}`;
  return `${counted(hint.candidates, "word fits", "words fit")}, and I win ${chance} ${IF_LISTED}.`;
}

// A guesser, as options.js describes one.
export const provedPlay = {
  turn: (ask) => ask("hint"),
  drawVerdict,
  drawWords,
  drawValues,
  outlook,
  noWordFits: "No word in the list fits those answers.",
  goOn: "They are right: my word is not listed",
};
