// Play: a word that one player sets for another, here or by a link.
import { Latest, post } from "./api.js";
import { byId, el, fill, holdTaps, languageOptions, onClick, onSubmit } from "./dom.js";
import { attempt } from "./errors.js";
import { withList } from "./lists.js";
import { about, reachNote } from "./widgets.js";

const PAUSE_MS = 600;
const [form, difficulty, offers] = ["form", "difficulty", "offers"].map((name) => byId(`friend-${name}`));
const latest = new Latest();
let timer;

const describe = ({ chance, misses, percentile }) =>
  `A casual player guesses it ${about(chance)} of the time, and makes ${misses.toFixed(1)} misses on the way.` +
  ` It is harder than ${percentile}% of common words of its length.`;

// For when it no longer says what the page shows.
export const hideLink = () => (byId("friend-shared").hidden = true);

// The word is not kept: a reload must not show it to the friend.
export function setUpFriend(setup, rules, play) {
  const { word, clue, language } = form.elements;
  language.append(...languageOptions(setup.languages));
  const ask = (route, more, signal) => {
    const asked = { word: word.value, clue: clue.value.trim() || null, language: language.value || null, ...rules(), ...more };
    return withList((list) => post(route, { ...asked, list }, signal));
  };
  const puzzleText = async () => (await ask("puzzles")).puzzle;
  // A word that is only half typed may be no word, so a refusal is not worth a message.
  const rate = () => {
    const signal = latest.signal();
    const show = ({ words }) => (difficulty.textContent = describe(words[0]));
    clearTimeout(timer);
    fill(difficulty);
    if (word.value.trim()) timer = setTimeout(() => ask("difficulty", {}, signal).then(show, () => {}), PAUSE_MS);
  };
  form.addEventListener("input", ({ target }) => target.name === "reveal" || (hideLink(), rate()));
  onClick("friend-offer", attempt(async () => {
    const { words } = await ask("difficulty", { word: null, clue: null, seed: Math.floor(1e9 * Math.random()) });
    const take = (text) => () => ((word.value = text), hideLink(), rate());
    fill(offers, words.map((one) => el("button", { type: "button", dir: "auto", onclick: take(one.word) }, one.word)));
  }));
  onSubmit("friend-form", attempt(async () => {
    const puzzle = await puzzleText();
    form.reset();
    rate();
    fill(offers);
    hideLink();
    holdTaps();
    play(puzzle);
  }));
  onClick("friend-share", attempt(async () => {
    if (!form.reportValidity()) return;
    byId("friend-link").value = new URL(`#play?puzzle=${await puzzleText()}`, location.href);
    byId("friend-shared").hidden = false;
    byId("friend-link").focus();
    byId("friend-link").select();
  }));
  fill(byId("friend-reach"), reachNote());
}
