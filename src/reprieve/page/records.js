// What the user has several of, or what is large: lists, unfinished games, lessons, and a strategy.
// All tabs share them. A record is `{version, kind, id, changed}` and its own fields.
import { FOLDER, sayNotKept } from "./store.js";

const VERSION = 1;
const known = new Map(); // So that they last for this visit even where storage is forbidden.
let database;

const done = (request) => new Promise((resolve, reject) => ((request.onsuccess = () => resolve(request.result)), (request.onerror = reject)));

async function open() {
  const request = indexedDB.open(`reprieve ${FOLDER}`, 1);
  request.onupgradeneeded = () => request.result.createObjectStore("records", { keyPath: ["kind", "id"] });
  return Object.assign(await done(request), { onversionchange: ({ target }) => target.close() });
}

async function inStore(use) {
  try {
    const transaction = (await (database ??= open())).transaction("records", "readwrite");
    const request = use(transaction.objectStore("records"));
    await new Promise((resolve, reject) => ((transaction.oncomplete = resolve), (transaction.onabort = reject)));
    return request.result;
  } catch {
    sayNotKept();
  }
}

// Takes in what earlier visits and other tabs have kept.
export async function loadRecords() {
  for (const one of (await inStore((store) => store.getAll())) ?? []) {
    if (one.version === VERSION && !(record(one.kind, one.id)?.changed >= one.changed)) known.set(`${one.kind} ${one.id}`, one);
  }
}

export const record = (kind, id) => known.get(`${kind} ${id}`);

// The latest first.
export const records = (kind) => [...known.values()].filter((one) => one.kind === kind).sort((one, other) => other.changed - one.changed);

export function keepRecord(kind, id, fields) {
  const one = { version: VERSION, kind, id, changed: Date.now(), ...fields };
  known.set(`${kind} ${id}`, one);
  return inStore((store) => store.put(one));
}

export function dropRecord(kind, id) {
  known.delete(`${kind} ${id}`);
  return inStore((store) => store.delete([kind, id]));
}

export const dropAllRecords = () => (known.clear(), inStore((store) => store.clear()));
