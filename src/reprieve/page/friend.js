// Play: a word that one player sets for another, here or by a link.
import { post } from "./api.js";
import { byId, holdTaps, languageOptions, onClick, onSubmit } from "./dom.js";
import { attempt } from "./errors.js";
import { withList } from "./lists.js";

const form = byId("friend-form");

// The word is not kept: a reload must not show it to the friend.
export function setUpFriend(setup, rules, play) {
  const { word, clue, language } = form.elements;
  language.append(...languageOptions(setup.languages));
  const puzzleText = async () => {
    const asked = { word: word.value, clue: clue.value.trim() || null, language: language.value || null, ...rules() };
    return (await withList((list) => post("puzzles", { ...asked, list }))).puzzle;
  };
  form.addEventListener("input", ({ target }) => (byId("friend-shared").hidden ||= target.name !== "reveal"));
  onSubmit("friend-form", attempt(async () => {
    const puzzle = await puzzleText();
    form.reset();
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
  byId("friend-host").hidden = Boolean(globalThis.backend);
  byId("friend-reach").hidden = !/^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);
}
