// Runs Reprieve's service layer on Pyodide. `engine.js` sends it requests, and hears its replies.
import { loadPyodide } from "./pyodide.js";
import createPyodideModule from "./pyodide.asm.js";
import { DownloadError, download, index, unpack } from "./pieces.js";

const LOOK_MS = 30; // Between looks at whether a request is still wanted.
const LINE_MS = 200; // Between lines of progress.
const DEVICE_BYTES = (navigator.deviceMemory ?? 4) * 2 ** 30;
const UPLOAD_BYTES = 512 << 20; // What reading one list may add. A workbook can ask for any amount.
const FIRST = ["runtime", "standard-library", "engine"];

// A browser may kill a tab that takes too much, whereas a refusal here is a MemoryError.
const usualBytes = Math.min(DEVICE_BYTES / 2, 2 ** 31);
let [mostBytes, wasRefused] = [usualBytes, false];
const { grow } = WebAssembly.Memory.prototype;
WebAssembly.Memory.prototype.grow = function (pages) {
  try {
    if (this.buffer.byteLength + pages * 65536 > mostBytes) throw new RangeError("out of memory");
    return grow.call(this, pages);
  } catch (error) {
    wasRefused = true;
    throw error;
  }
};

async function start() {
  const [runtime, library, engine] = FIRST.map(download);
  await Promise.all([runtime, library]); // Pyodide would only log a failure, and wait for ever.
  const own = { "pyodide.asm.wasm": [runtime, "application/wasm"], "python_stdlib.zip": [library, "application/zip"] };
  const usualFetch = fetch;
  globalThis.fetch = async (url, ...rest) => {
    const [bytes, type] = own[String(url).split("/").pop()] ?? [];
    return bytes ? new Response(await bytes, { headers: { "Content-Type": type } }) : usualFetch(url, ...rest);
  };
  const { pieces, environment, lock } = await index();
  const env = { ...environment, REPRIEVE_DEVICE_BYTES: String(DEVICE_BYTES) };
  const indexURL = new URL(".", import.meta.url).href;
  const pyodide = await loadPyodide({ indexURL, createPyodideModule, env, lockFileContents: lock, packageBaseUrl: indexURL });
  globalThis.fetch = usualFetch;
  unpack(pyodide.FS, await engine);
  const provided = Object.fromEntries(Object.entries(pieces).map(([name, { provides }]) => [name, provides]));
  const lazy = pyodide.pyimport("reprieve.browser.pieces").Pieces(pyodide.toPy(provided));
  lazy.watch();
  const installs = new Map();
  const install = (name) => {
    if (!installs.has(name)) {
      const done = download(name).then((bytes) => (unpack(pyodide.FS, bytes), lazy.arrived(name)));
      installs.set(name, done.catch((error) => (installs.delete(name), Promise.reject(error))));
    }
    return installs.get(name);
  };
  return { pyodide, install, backend: pyodide.pyimport("reprieve.browser.routes").Backend() };
}

const ready = start();
ready.then(
  () => postMessage({ hasStarted: true }),
  (error) => postMessage({ failure: error.message, isOutdated: error.isOutdated, isFatal: true }),
);

function canRead(address) {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", address, false);
    request.send();
    return request.responseText !== "";
  } catch {
    return false;
  }
}

// Where a browser lets no token be read, `engine.js` stops unwanted work by ending this worker.
const hasTokens = canRead(URL.createObjectURL(new Blob(["."], { type: "text/plain" })));
const isWanted = (token) => !hasTokens || canRead(token);

function atMostEvery(ms, action, otherwise) {
  let last = performance.now();
  return (...given) => (performance.now() < last + ms ? otherwise : ((last = performance.now()), action(...given)));
}

// Calls Python until it has all the pieces of the site that it needs.
async function call({ token, sent }, work) {
  const { install, ...python } = await ready;
  for (;;) {
    // A look takes as long as a quick hint, so it is only for requests that have had to wait.
    if (Date.now() > sent + LOOK_MS && !isWanted(token)) return { status: 499 };
    postMessage({ token, busy: true });
    const reply = JSON.parse(work(python));
    postMessage({ token, busy: false });
    if (!reply.needs) return reply;
    await install(reply.needs);
  }
}

function answering({ token, method, url, body }) {
  const bytes = typeof body === "string" ? new TextEncoder().encode(body) : body;
  const tell = (line) => postMessage({ token, line });
  const tellProgress = atMostEvery(LINE_MS, tell);
  return ({ pyodide, backend }) => {
    const data = pyodide.toPy(bytes);
    mostBytes = url.startsWith("lists?") ? Math.min(usualBytes, pyodide._module.HEAP8.length + UPLOAD_BYTES) : usualBytes;
    try {
      const send = (line) => (line.startsWith('{"progress"') ? tellProgress : tell)(line);
      return backend.answer(method, url, data, atMostEvery(LOOK_MS, () => isWanted(token), true), send);
    } finally {
      mostBytes = usualBytes;
      data.destroy();
    }
  };
}

onmessage = async ({ data: request }) => {
  const { token } = request;
  try {
    wasRefused = false;
    postMessage({ token, ...(await call(request, answering(request))) });
  } catch (error) {
    if (error instanceof DownloadError) return postMessage({ token, failure: error.message, isOutdated: error.isOutdated });
    const crash = String(error.message).trim().split("\n").pop();
    postMessage({ token, crash, isOutOfMemory: wasRefused || /MemoryError|out of memory/i.test(crash) });
  }
};
