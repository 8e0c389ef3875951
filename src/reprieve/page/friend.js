// Play: a word that one player sets for another, here or by a link.
import { post } from "./api.js";
import { byId, fill, holdTaps, languageOptions, onClick, onSubmit } from "./dom.js";
import { attempt } from "./errors.js";
import { withList } from "./lists.js";
import { reachNote } from "./widgets.js";

const form = byId("friend-form");

// For when it no longer says what the page shows.
export const hideLink = () => (byId("friend-shared").hidden = true);

// The word is not kept: a reload must not show it to the friend.
export function setUpFriend(setup, rules, play) {
  const { word, clue, language } = form.elements;
  language.append(...languageOptions(setup.languages));
  const puzzleText = async () => {
    const asked = { word: word.value, clue: clue.value.trim() || null, language: language.value || null, ...rules() };
    return (await withList((list) => post("puzzles", { ...asked, list }))).puzzle;
  };
  form.addEventListener("input", ({ target }) => target.name === "reveal" || hideLink());
  onSubmit("friend-form", attempt(async () => {
    const puzzle = await puzzleText();
    form.reset();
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
