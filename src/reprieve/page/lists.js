// The word list that every view uses. It changes only when the user asks for another.
import { get, upload } from "./api.js";
import { byId, counted } from "./dom.js";
import { ifGone } from "./errors.js";
import { keepRecord, loadRecords, record } from "./records.js";
import { kept } from "./store.js";

// `key` tells lists apart even where a server is started again with other words.
export const current = { list: null, key: null };
const [chosen, choose] = kept("list", { list: null, serversKey: null }); // No list is the server's own.
let serversList, serversKey;

export function setUpLists({ list }) {
  [serversList, serversKey] = [list, [list.name, list.words, list.weight, ...list.sample.map(({ word }) => word)].join()];
  // Whoever starts the server with a new list wants to see that one.
  if (chosen.list && chosen.serversKey !== serversKey && !list.built_in) choose({ list: null });
  show();
}

function show() {
  Object.assign(current, { list: chosen.list ?? serversList, key: chosen.list?.id ?? serversKey });
  byId("list-name").textContent = `${current.list.name}, ${counted(current.list.words, "word")}`;
}

function adopt(list) {
  choose({ list: list.id === "default" ? null : list, serversKey });
  show();
}

export async function lastFile() {
  const { query, file } = record("list", current.list.id) ?? {};
  return file?.size ? { name: new URLSearchParams(query).get("name"), bytes: await bytesOf(file) } : null;
}

export const bytesOf = async (file) => new Uint8Array(await file.arrayBuffer());
export const useServersList = () => adopt(serversList);
export const openList = async (id) => adopt(await withList((own) => get(`lists/${encodeURIComponent(own)}`), id));

export const asWritten = (word) => (Object.hasOwn(current.list.written ?? {}, word) ? current.list.written[word] : word);
export const previewList = (bytes, options, signal) => upload(`lists?${new URLSearchParams(options)}`, bytes, signal);

export async function sendList(bytes, options, signal) {
  const query = String(new URLSearchParams(options));
  const list = await upload(`lists?${query}`, bytes, signal);
  await keepRecord("list", list.id, { list, query, file: new Blob([bytes]) });
  adopt(list);
}

// Makes a request that names a list. If the back end no longer has the list, it is sent again.
export async function withList(ask, id = current.list.id) {
  try {
    return await ask(id);
  } catch (error) {
    const own = error.status === 404 && (record("list", id) ?? (await loadRecords(), record("list", id)));
    if (!own) return ifGone("Choose a list", chooseAgain)(error);
    return ask((await upload(`lists?${own.query}`, await bytesOf(own.file))).id);
  }
}

function chooseAgain() {
  location.hash = "explore";
  byId("list-panel").open = true;
}
