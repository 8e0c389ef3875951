// Teach: a lesson to hand out.
import { writeAddress } from "./address.js";
import { post } from "./api.js";
import { setUpClass } from "./class.js";
import { byId, counted, fill, help, onClick, onSubmit, option, saveFile, sentence } from "./dom.js";
import { attempt, inOurWords } from "./errors.js";
import { sendIfChanged, showListForm } from "./listform.js";
import { current, withList } from "./lists.js";
import { keepRecord, record } from "./records.js";
import { kept, keptForm } from "./store.js";
import { reachNote } from "./widgets.js";

const form = byId("teach-form");
const [state, set] = kept("teach", { shown: null }); // The code of a lesson.
let choices, put;

export function setUp(setup) {
  const initial = { title: "", only: "", lives: String(setup.lives), given: "", timer: "", picture: "flower", order: "shuffled", hints: false };
  form.elements.lives.max = setup.most_lives;
  [choices, put] = keptForm(form, initial, () => showLesson(null));
  onSubmit("teach-form", make);
  const saver = (part, ending, type) => () => saveFile(`${made().title || "lesson"}${ending}`, made()[part], type);
  onClick("teach-file", saver("file", ".html", "text/html"));
  onClick("teach-worksheet", saver("worksheet", " worksheet.html", "text/html"));
  onClick("teach-save-qr", saver("qr_code", ".svg", "image/svg+xml"));
  onClick("teach-copy", () => (byId("teach-link").select(), navigator.clipboard?.writeText(made().link).catch(() => {})));
  fill(byId("teach-reach"), reachNote());
  setUpClass();
}

export function show() {
  showListForm("teach", () => (showLesson(null), drawList()));
  byId("list-panel").open ||= current.list.built_in;
  drawList();
  drawLesson();
}

function drawList() {
  const names = Object.keys(current.list.categories);
  writeAddress("teach");
  fill(form.elements.only, option("", "all"), names.map((name) => option(name)));
  form.elements.only.closest("label").hidden = !names.length;
  form.elements.only.value = names.includes(choices.only) ? choices.only : "";
  if (choices.only !== form.elements.only.value) put({ only: "" });
}

const made = () => record("lesson", state.shown)?.handouts;

export function showLesson(code) {
  set({ shown: code });
  drawLesson();
}

const make = attempt(async () => {
  await sendIfChanged();
  if (current.list.built_in) throw Object.assign(new Error("Choose a file of your own words first, or paste them."), { remedy: [] });
  const { title, only, lives, given, timer, picture, order, hints } = choices;
  const asked = { title: title.trim() || null, category: only || null, lives: Number(lives), given, timer: Number(timer) || null, picture, order, hints };
  const handouts = await withList((list) => post("lessons", { ...asked, list, site: new URL(".", location.href).href }));
  await keepRecord("lesson", handouts.code, { handouts });
  showLesson(handouts.code);
  byId("teach-made").focus();
});

function drawLesson() {
  const handouts = made();
  byId("teach-made").hidden = !handouts;
  if (!handouts) return;
  const { title, words, link, qr_code, notes } = handouts;
  byId("teach-title").textContent = `${title || "Your lesson"}: ${counted(words, "word")}`;
  byId("teach-link").value = byId("teach-try").href = link;
  fill(byId("teach-notes"), notes.map((note) => help(sentence(inOurWords(note)))));
  byId("teach-save-qr").hidden = byId("teach-qr").hidden = !qr_code;
  fill(byId("teach-qr"), qr_code && new DOMParser().parseFromString(qr_code, "image/svg+xml").documentElement);
}
