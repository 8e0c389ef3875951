// What the engine says of a position.
import { capitals, counted, el, fill, percent } from "./dom.js";
import { bar, chips } from "./widgets.js";

const OPEN_LETTERS = 13;

function verdict(tile, ...lines) {
  return el("div", { class: "verdict" }, el("span", { class: "tile" }, tile), el("div", {}, lines));
}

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
    hint.chance !== null && el("p", {}, el("span", { class: "figure" }, percent(hint.chance)), " to win"),
    hint.method === "exact"
      ? line("badge proved", "✓ Proved: no play does better")
      : line("badge", `≈ Not proved in time: at most ${most}`),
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

export function drawAdvice({ hint, result, doubts }, best, words) {
  const ending = result === "won" ? ["✓", "Solved"] : ["✕", "No lives left"];
  fill(best, hint ? verdict(capitals(hint.letter), ...hintLines(hint)) : verdict(ending[0], el("p", { class: "figure" }, ending[1])));
  fill(words, hint && wordLists(hint), doubts.map((doubt) => el("p", { class: "help" }, doubtText(doubt))));
}

export function drawValues({ to, letters }, node) {
  const row = ({ letter, chance, most }) => [
    el("dt", {}, capitals(letter)),
    el("dd", {}, bar(chance, most)),
    el("dd", {}, chance === most ? percent(chance) : `${percent(chance).slice(0, -1)}–${percent(most)}`),
  ];
  const bars = (some) => el("dl", { class: "bars" }, some.map(row));
  const rest = letters.slice(OPEN_LETTERS);
  const isOpen = node.querySelector("details")?.open ?? false;
  fill(
    node,
    el("h2", {}, to === "win" ? "Chance to win after each letter" : "Chance that each letter hits"),
    bars(letters.slice(0, OPEN_LETTERS)),
    rest.length > 0 &&
      el("details", { class: "more", open: isOpen }, el("summary", {}, counted(rest.length, "more letter")), bars(rest)),
    letters.some(({ chance, most }) => chance < most) &&
      el("p", { class: "help" }, "A hatched range was not narrowed in time. The true value lies within it."),
  );
}
