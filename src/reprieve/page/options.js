// The rules, the clue, the language, and the switch to proved play.
import { advisor } from "./advice.js";
import { byId, languageOptions } from "./dom.js";
import { provedPlay } from "./hint.js";
import { isSame, keptForm } from "./store.js";

const PAUSE_MS = 600;

export class Options {
  #form;
  #initial;
  #put;
  #timer;
  #onChange;
  #accepted; // The choices of the last request that was answered.

  constructor(form, setup, onChange) {
    [this.#form, this.#onChange] = [form, onChange];
    this.#initial = { listed: false, clue: "", language: "", lives: String(setup.lives), given: "" };
    form.append(byId("options").content.cloneNode(true));
    form.elements.language.append(...languageOptions(setup.advice_languages));
    form.elements.lives.max = setup.most_lives;
    const tell = (delay) => {
      clearTimeout(this.#timer);
      this.#timer = setTimeout(onChange, delay);
    };
    // The arrows pass through other languages, and each one asked for would be prepared.
    [this.values, this.#put] = keptForm(form, this.#initial, (name) => (name === "listed" ? onChange() : tell(PAUSE_MS)));
    form.addEventListener("keydown", (event) => event.key === "Enter" && !event.isComposing && onChange());
  }

  // Both guessers ask for a `turn`, and draw its verdict, its words and its letters' values.
  get guesser() {
    return this.values.listed ? provedPlay : advisor;
  }

  // A choice that a link does not name is the usual one.
  setFrom(link) {
    this.#accepted = null;
    const named = Object.entries(this.#initial).map(([name, usual]) => [name, link.get(name) ?? usual]);
    this.#put({ ...Object.fromEntries(named), listed: link.get("listed") === "true" });
    if (!this.#form.elements.language.value) this.#put({ language: "" }); // An unknown code selects nothing.
  }

  // What a request says of them. A change that was yet to be told of is in it, and so is not told.
  take() {
    clearTimeout(this.#timer);
    const { listed, clue, language, lives, given } = this.values;
    return { lives: Number(lives), given, ...(listed ? {} : { clue: clue.trim() || null, language: language || null }) };
  }

  setClue(clue) {
    this.#put({ clue });
  }

  // A refusal that follows a change of choices names them, and offers to take it back.
  async blaming(request) {
    const [now, before] = [{ ...this.values }, this.#accepted];
    try {
      const answer = await request;
      this.#accepted = now;
      return answer;
    } catch (error) {
      if (error.status !== 400 || !before || isSame(now, before)) throw error;
      const names = Object.keys(now).filter((name) => now[name] !== before[name]).map((name) => `\`${name}\``);
      const remedy = [() => (this.#put(before), this.#onChange()), "Change it back"];
      throw Object.assign(new Error(`This game cannot go on with that change to ${names.join(" and ")}: ${error.message}`), { remedy });
    }
  }

  showUnderstanding(advice) {
    const note = this.#form.querySelector("[role=status]");
    const text = advice?.clue_understood === false ? "The clue means nothing to the advisor, and changes nothing." : "";
    if (note.textContent !== text) note.textContent = text;
  }
}
