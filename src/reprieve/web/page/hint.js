// What proved play on the list says of a position.
import { capitals, counted, el, fill, percent } from "./dom.js";
import { bar, chips, ending, folded, verdict } from "./widgets.js";

export const IF_LISTED = "if the word is listed";

function hintLines(hint) {
  const line = (kind, ...text) => el("p", {}, el("span", { class: kind }, text));
  const title = line("aside", `${hint.method === "exact" ? "Best guess" : "Try"}: ${capitals(hint.letter)}`);
  if (hint.method === "model") {
    const why = hint.parts.length > 1 ? "Solved word by word" : "No listed word fits";
    return [title, line("figure", "Likeliest to hit"), line("badge", `≈ ${why}: not proved`)];
  }
  const most = percent(1 - hint.lower / hint.weight);
  return [
    title,
    hint.chance !== null && el("p", {}, el("span", { class: "figure" }, percent(hint.chance)), ` to win ${IF_LISTED}`),
    hint.method === "exact"
      ? line("badge proved", "✓ Proved: no play does better")
      : line("badge", `≈ Not proved in time: at most ${most} ${IF_LISTED}`),
  ];
}

function wordLists(hint) {
  const isPhrase = hint.parts.length > 1;
  return (hint.method === "model" ? hint.parts : [hint]).map(({ board, candidates, likeliest }) => {
    const title = candidates ? counted(candidates, "word fits", "words fit") : "Not in the list. Perhaps:";
    return [
      el("h2", {}, title, isPhrase && el("code", { class: "aside" }, [...board].join(" "))),
      chips(likeliest.slice(0, isPhrase ? 10 : undefined), candidates - (isPhrase ? 10 : likeliest.length)),
    ];
  });
}

export const doubtText = ({ letter, words }) =>
  `But for the answer about ${capitals(letter)}, it could be ${words.join(", ")}.`;

export function drawHint({ hint, result, doubts }, best, words) {
  fill(best, hint ? verdict(capitals(hint.letter), ...hintLines(hint)) : ending(result === "won"));
  fill(words, hint && wordLists(hint), doubts.map((doubt) => el("p", { class: "help" }, doubtText(doubt))));
}

export function drawValues({ to, letters }, node) {
  const row = ({ letter, chance, most }) => [
    el("dt", {}, capitals(letter)),
    el("dd", {}, bar(chance, most)),
    el("dd", {}, chance === most ? percent(chance) : `${percent(chance).slice(0, -1)}–${percent(most)}`),
  ];
  const bars = (some) => el("dl", { class: "bars" }, some.map(row));
  fill(
    node,
    el("h2", {}, to === "win" ? `Chance to win after each letter, ${IF_LISTED}` : `Chance that each letter hits, ${IF_LISTED}`),
    folded(letters, bars, node),
    letters.some(({ chance, most }) => chance < most) &&
      el("p", { class: "help" }, "A hatched range was not narrowed in time. The true value lies within it."),
  );
}
