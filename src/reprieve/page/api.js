// Talking to the back end: the server or, on the static site, the engine that `site/backend.js` runs.

const NO_ANSWER = "The server does not answer. Is reprieve serve still running?";

// A connection can break before the answer, or in the middle of it.
function broken(error) {
  throw error.name === "AbortError" || globalThis.backend ? error : new Error(NO_ANSWER);
}

async function send(path, options) {
  const response = await (globalThis.backend ?? globalThis).fetch(`api/${path}`, options).catch(broken);
  if (response.ok) return response;
  const { status } = response;
  const refusal = await response.json().catch(() => ({}));
  throw Object.assign(new Error(refusal.error ?? `The server failed (${status}).`), { status });
}

const asJson = (body, signal) => ({
  method: "POST",
  headers: { "Content-Type": "application/json" },
  body: JSON.stringify(body),
  signal,
});

// An answer that was called off while it was being read must not be shown either.
async function answer(path, options) {
  const found = await (await send(path, options)).json().catch(broken);
  options.signal?.throwIfAborted();
  return found;
}

export const get = (path, signal) => answer(path, { signal });
export const post = (path, body, signal) => answer(path, asJson(body, signal));
export const upload = (path, body, signal) => answer(path, { method: "POST", body, signal });
export const download = async (path) => (await send(path)).blob().catch(broken);

export async function stream(path, body, signal, onLine) {
  const response = await send(path, asJson(body, signal));
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = "", chunk; !(chunk = await reader.read().catch(broken)).done; ) {
    signal.throwIfAborted();
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop();
    for (const line of lines) onLine(JSON.parse(line));
  }
}

// Each new signal calls off the request before it, and the server then stops that search.
export class Latest {
  #controller = new AbortController();

  signal() {
    this.#controller.abort();
    this.#controller = new AbortController();
    return this.#controller.signal;
  }
}
