// Games and lists, kept in the browser so that they outlive a worker, a reload and an update.
//
// A record is `{version, name, used, game}`, with a game as the workspace saves it, or
// `{version, name, used, list: {url, body}}`, with the request that uploaded the list.

const VERSION = 1;
const MOST = { games: 200, lists: 8 };
const NAME = `reprieve ${new URL("../../", import.meta.url).pathname}`;

const done = (request) => new Promise((resolve, reject) => ((request.onsuccess = () => resolve(request.result)), (request.onerror = reject)));

let database;
async function store(kind) {
  database ??= done(
    Object.assign(indexedDB.open(NAME, 1), {
      onupgradeneeded: ({ target }) => {
        for (const name of Object.keys(MOST)) target.result.createObjectStore(name, { keyPath: "name" }).createIndex("used", "used");
      },
    }),
  );
  return (await database).transaction(kind, "readwrite").objectStore(kind);
}

// Storage may be full or forbidden. They then last as long as the worker does.
export async function keep(kind, name, contents) {
  try {
    const records = await store(kind);
    await done(records.put({ version: VERSION, name, used: Date.now(), ...contents }));
    const names = await done(records.index("used").getAllKeys());
    for (const oldest of names.slice(0, -MOST[kind])) records.delete(oldest);
  } catch {}
}

export async function fetchKept(name) {
  for (const kind of Object.keys(MOST)) {
    const record = await store(kind).then((records) => done(records.get(name))).catch(() => {});
    if (record?.version === VERSION) return record;
  }
}
