// The word list that every view uses. It changes only when the user asks for another.
import { get, upload } from "./api.js";
import { byId, counted } from "./dom.js";
import { ifGone } from "./errors.js";
import { kept } from "./store.js";

const MOST_KEPT_BYTES = 2 << 20; // Browsers store about 5 MB for a tab.

export const current = { list: null };
const [chosen, choose] = kept("list", { list: null, query: "" }); // Nothing for the server's own.
const [copy, keepCopy] = kept("file", { bytes: null });
let serversList, file;

export function setUpLists(setup) {
  serversList = setup.list;
  if (copy.bytes !== null) file = Uint8Array.from(copy.bytes, (byte) => byte.charCodeAt());
  show();
}

function show() {
  current.list = chosen.list ?? serversList;
  byId("list-name").textContent = `${current.list.name}, ${counted(current.list.words, "word")}`;
}

function adopt(list, query, bytes) {
  file = bytes;
  keepCopy({ bytes: bytes?.length <= MOST_KEPT_BYTES ? Array.from(bytes, (byte) => String.fromCharCode(byte)).join("") : null });
  choose({ list: list.id === "default" ? null : list, query });
  show();
}

export const lastFile = () => file?.length ? { name: new URLSearchParams(chosen.query).get("name"), bytes: file } : null;
export const useServersList = () => adopt(serversList);
export const openList = async (id) => adopt(await get(`lists/${encodeURIComponent(id)}`));

export async function sendList(bytes, options, signal) {
  const query = String(new URLSearchParams(options));
  adopt(await upload(`lists?${query}`, bytes, signal), query, bytes);
}

// Makes a request that names the list. If the server has dropped the list, it is sent again.
export async function withList(ask) {
  const [{ id }, { query }, bytes] = [current.list, chosen, file];
  try {
    return await ask(id);
  } catch (error) {
    if (error.status !== 404 || !bytes) return ifGone("Choose a list", chooseAgain)(error);
    return ask((await upload(`lists?${query}`, bytes)).id);
  }
}

function chooseAgain() {
  location.hash = "explore";
  byId("list-panel").open = true;
}
