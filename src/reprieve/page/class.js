// Teach: the results that a class hands in.
import { post } from "./api.js";
import { byId, counted, el, fill, help, onClick, onSubmit, saveFile, table } from "./dom.js";
import { attempt } from "./errors.js";
import { records } from "./records.js";
import { kept, keptForm } from "./store.js";

const form = byId("class-form");
const [state, set] = kept("class", { found: null });

export function setUpClass() {
  const [values] = keptForm(form, { codes: "" });
  onSubmit("class-form", attempt(() => read(values.codes)));
  onClick("class-save", () => saveFile("results.csv", state.found.csv, "text/csv"));
  draw();
}

const inBase64 = (blob) =>
  new Promise((resolve, reject) => {
    const onerror = () => reject(new Error(`The file ${blob.name} cannot be read. Choose it again.`));
    Object.assign(new FileReader(), { onload: ({ target }) => resolve(target.result.split(",")[1] ?? ""), onerror }).readAsDataURL(blob);
  });

async function read(codes) {
  const refuse = (message) => Promise.reject(Object.assign(new Error(message), { remedy: [] }));
  const given = [...form.elements.files.files, ...(codes.trim() ? [new File([codes], "the pasted codes")] : [])];
  if (!given.length) await refuse("Choose the pupils’ files, or paste their codes.");
  const files = await Promise.all(given.map(async (file) => ({ name: file.name.slice(-200), data: await inBase64(file) })));
  const found = await post("results", { files, known: records("lesson").map(({ id }) => id) });
  if (!found.lessons.length) await refuse(["There are no results to show.", ...found.skipped.slice(0, 1).map(skippedText)].join(" "));
  set({ found });
  draw();
  byId("class-results").focus();
}

const skippedText = ({ source, reason }) => `Skipped in ${source}: ${reason}.`;

function tables({ title, pupils, words }) {
  const row = (name, ...cells) => el("tr", {}, el("th", { scope: "row" }, el("bdi", {}, name)), cells.map((cell) => el("td", {}, cell)));
  const hardestFirst = words.toSorted((one, other) => one.won - one.played - (other.won - other.played));
  return [
    el("h2", {}, `${title || "The lesson"}: ${counted(pupils.length, "pupil")}`),
    el(
      "div",
      { class: "columns" },
      table(["Pupil", "Played", "Won", "To practise"], pupils.map((one) => row(one.name, one.played, one.won, one.practise.join(", ")))),
      table(["Word", "Played", "Won"], hardestFirst.map((one) => row(one.word, one.played, one.won))),
    ),
  ];
}

function draw() {
  const { found } = state;
  byId("class-results").hidden = !found;
  if (!found) return;
  const skipped = found.skipped.map((one) => el("p", { class: "notice" }, skippedText(one)));
  fill(byId("class-tables"), found.lessons.map(tables), help("Won means at the first try."), skipped);
}
