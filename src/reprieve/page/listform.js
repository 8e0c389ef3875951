// The form for one's own list, and the report of how it was read.
import { Latest } from "./api.js";
import { byId, counted, el, fill, help, languageOptions, number, onClick, onSubmit, turnOff } from "./dom.js";
import { attempt, inOurWords, showError } from "./errors.js";
import { current, lastFile, previewList, sendList, useServersList } from "./lists.js";
import { rolesTable } from "./roles.js";
import { kept, keptForm } from "./store.js";
import { chips } from "./widgets.js";

const OPTIONS = { language: "", accents: "", column: "", clue_column: "", category_column: "", layout: "", encoding: "", category: "", exclude: "", weighted: "" };
const PASTED = "your list";
const form = byId("list-form");
const latest = new Latest();
// `used` are the options that were chosen for the last list, and are not to pass to another.
// Pasted words are never erased, so `source` says whether they or a file were given last.
const [state, set] = kept("list-draft", { isOpen: false, isSent: true, used: [], name: "", source: "text" });
let values, put, setup, onNewList, sourceBefore;

export function setUpListForm(given) {
  setup = given;
  const { text, file, language } = form.elements;
  language.append(...languageOptions(setup.languages));
  [values, put] = keptForm(form, { text: "", ...OPTIONS }, (name) => {
    if (name === "text") (file.value = ""), (sourceBefore = null), set({ source: "text" });
    set({ isSent: false, used: state.used.filter((one) => one !== name) });
  });
  text.addEventListener("beforeinput", () => text.selectionEnd - text.selectionStart === text.value.length && forgetOptions());
  file.addEventListener("change", () => {
    sourceBefore ??= { state: { ...state }, values: { ...values } };
    if (file.files[0]?.name !== state.name) forgetOptions();
    set({ isSent: false, source: file.files.length ? "file" : "text" });
  });
  onSubmit("list-form", attempt(send));
  onClick("list-reset", () => {
    latest.signal();
    useServersList();
    set({ isSent: true });
    showError("");
    onNewList();
  });
  byId("list-panel").open = state.isOpen;
  byId("list-panel").addEventListener("toggle", ({ target }) => set({ isOpen: target.open }));
}

// There is one form, which stands in whichever view is shown.
export function showListForm(view, onChange) {
  onNewList = () => (drawReport(), onChange());
  if (byId("list-card").parentNode.id !== view) byId(view).prepend(byId("list-card"));
  drawReport();
}

// The form is then as it was before the file was chosen.
function leaveFile() {
  form.elements.file.value = "";
  if (sourceBefore) put(sourceBefore.values), set(sourceBefore.state);
  sourceBefore = null;
}

// A file that no option can help would only stand in the way.
function refuseFile(error) {
  if (!form.elements.file.files.length || ![400, 413].includes(error.status)) throw error;
  if (error.message.includes("`")) throw Object.assign(error, { remedy: [() => (leaveFile(), showError("")), "Leave that file"] });
  leaveFile();
  throw Object.assign(error, { remedy: [] });
}

function forgetOptions() {
  put(Object.fromEntries(state.used.map((name) => [name, OPTIONS[name]])));
  set({ used: [] });
}

const refuse = (message) => Promise.reject(Object.assign(new Error(message), { remedy: [] }));

const hasText = () => state.source === "text" && values.text.trim();

async function source() {
  const [file] = form.elements.file.files;
  const pasted = values.text.trim() ? { name: PASTED, bytes: new TextEncoder().encode(values.text) } : null;
  if (!file) return hasText() ? pasted : ((await lastFile()) ?? pasted);
  if (file.size > setup.upload_bytes) {
    leaveFile();
    return refuse(`A list may have at most ${setup.upload_bytes >> 20} MiB here. The command line takes more.`);
  }
  // A browser will not read a file that was saved after it was chosen.
  const bytes = await file.arrayBuffer().catch(() => {
    form.elements.file.value = "";
    return refuse(`The file ${file.name} has changed since you chose it. Choose it again.`);
  });
  return { name: file.name.slice(-200), bytes: new Uint8Array(bytes) };
}

const chosenOptions = () => Object.keys(OPTIONS).filter((key) => values[key]).map((key) => [key, values[key]]);

// With no words of one's own, the options are for the server's list.
async function send() {
  const signal = latest.signal();
  const options = chosenOptions();
  const own = await source();
  if (!own && !options.length && current.list.id === "default") await refuse("Paste some words, or choose a file that has some.");
  const { name, bytes } = own ?? { name: "", bytes: new Uint8Array() };
  const { text } = values;
  set({ used: Object.keys(OPTIONS), name });
  fill(byId("list-draft"));
  try {
    await sendList(bytes, [own ? ["name", name] : ["base", "default"], ...options], signal);
  } catch (error) {
    // Where the columns are in doubt, the user can say what each is.
    if (/`column` all/.test(error.message)) await tryRoles({ column: "1" }).catch(() => {});
    refuseFile(error);
  }
  sourceBefore = null;
  set({ isSent: text === values.text });
  onNewList();
}

// Shows what the list would be with these options. Nothing is replaced until the user agrees.
async function tryRoles(roles, own) {
  const { name, bytes } = (own ??= await source());
  const options = Object.entries({ ...Object.fromEntries(chosenOptions()), ...roles }).filter(([, value]) => value);
  const list = await previewList(bytes, [["name", name], ...options], latest.signal());
  const use = async () => {
    await sendList(bytes, [["name", name], ...options], latest.signal());
    put(roles);
    set({ used: Object.keys(OPTIONS), name, isSent: true });
    fill(byId("list-draft"));
    onNewList();
  };
  fill(
    byId("list-draft"),
    rolesTable(list.columns, attempt((chosen) => tryRoles(chosen, own))),
    help(`That gives ${counted(list.words, "word")}:`),
    chips(list.preview.map(sampled), list.words - list.preview.length),
    el(
      "div",
      { class: "controls" },
      el("button", { id: "draft-use", onclick: attempt(use) }, "Use this reading"),
      el("button", { id: "draft-leave", onclick: () => (fill(byId("list-draft")), showError(""), drawReport()) }, "Leave it as it was"),
    ),
  );
  byId("list-roles")?.remove();
}

const sampled = ({ word, written, clue, category }) => [el("b", {}, written ?? word), category && ` (${category})`, clue && `: ${clue}`];

// Words that stand in the form are the list that the user means.
export async function sendIfChanged() {
  const isOwn = form.elements.file.files.length || hasText() || current.list.id !== "default";
  if (!state.isSent && (isOwn || chosenOptions().length)) await send();
}

function drawReport() {
  const { list } = current;
  const counts = (some) => Object.entries(some).map(([name, count]) => `${name}: ${number(count)}`).join(", ");
  const examples = (skip) => skip.examples.map((text, at) => `“${text}”${skip.lines[at] ? ` on line ${skip.lines[at]}` : ""}`);
  const facts = [
    ["Read as", inOurWords(list.read_as.join("; "))],
    ["Sample", chips(list.sample.map(sampled), list.words - list.sample.length)],
    ["Alphabet", `${[...list.alphabet].join(" ")} (${counted([...list.alphabet].length, "letter")})`],
    ["Letters", inOurWords(list.folding)],
    ["Lengths", counts(list.sizes)],
    ["Weight", list.weighted && number(list.weight)],
    ["Categories", counts(list.categories)],
    ["Clues", list.clues && counted(list.clues, "word has one", "words have one")],
    ["Offensive", list.offensive?.length && `Setters will deal ${list.offensive.join(", ")}`],
    ["Blank lines", list.blank_lines && number(list.blank_lines)],
    ...list.skipped.map((skip) => ["Skipped", `${number(skip.count)} (${inOurWords(skip.reason)})${skip.examples.length ? `, such as ${examples(skip).join(", ")}` : ""}`]),
    ...list.notes.map((note) => ["Note", inOurWords(note)]),
  ];
  byId("list-report").classList.toggle("built-in", list.built_in);
  turnOff("list-reset", list.id === "default");
  fill(
    byId("list-report"),
    help(`Every view uses ${byId("list-name").textContent}.`),
    list.id !== "default" && list.columns?.length > 0 && el("div", { id: "list-roles" }, rolesTable(list.columns, attempt(async (roles) => tryRoles(roles, await lastFile())))),
    el("dl", { class: "facts" }, facts.map(([name, fact]) => fact ? [el("dt", {}, name), el("dd", {}, fact)] : [])),
  );
}
