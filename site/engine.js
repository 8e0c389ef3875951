// One worker, and the requests that it has yet to answer.
//
// A busy worker hears no message, and a static host allows no shared memory. So each request has a
// token, the address of a tiny blob, which the search keeps trying to read. Revoking it stops that.
import { updated } from "./updates.js";

const SLOW = /^letters|\/review$/; // These give way to any other request, and then start again.
const PATIENCE_MS = 3000; // For work that was called off to notice.
const UPLOAD_MS = 90_000;
const OUT_OF_MEMORY = "This device ran out of memory for that. Your games and lists are kept.";

export class Engine {
  #onLoading;
  #worker;
  #requests = new Map(); // By their tokens.
  #busyWith;
  #timer;
  loading = { isStarting: false, downloads: [] };

  constructor(onLoading) {
    this.#onLoading = onLoading;
  }

  start() {
    if (this.#worker) return;
    this.#load({ isStarting: true });
    this.#worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    this.#worker.onmessage = ({ data }) => this.#hear(data);
    this.#worker.onerror = () => this.#failAll("The engine could not start. Is there a network, and is this browser up to date?");
  }

  ask(url, { method = "GET", body = "", signal }) {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const request = { url, method, body, resolve, reject };
      signal?.addEventListener("abort", () => this.#fail(request, signal.reason));
      const overtaken = SLOW.test(url) ? [] : [...this.#requests.values()].filter((one) => SLOW.test(one.url));
      for (const one of overtaken) this.#withdraw(one);
      for (const one of [request, ...overtaken]) this.#post(one);
    });
  }

  #load(change) {
    Object.assign(this.loading, change);
    this.#onLoading();
  }

  #post(request) {
    const { url, method, body } = request;
    const token = (request.token = URL.createObjectURL(new Blob(["."], { type: "text/plain" })));
    this.#requests.set(token, request);
    this.start();
    this.#worker.postMessage({ token, sent: Date.now(), url, method, body });
  }

  #withdraw({ token }) {
    URL.revokeObjectURL(token);
    if (this.#requests.delete(token) && token === this.#busyWith) this.#watch();
  }

  #fail(request, error) {
    this.#withdraw(request);
    request.stream?.error(error);
    request.reject(error);
  }

  #failAll(message, more) {
    const requests = [...this.#requests.values()];
    this.#end();
    for (const request of requests) this.#fail(request, Object.assign(new Error(message), more));
  }

  #end() {
    clearTimeout(this.#timer);
    this.#worker?.terminate();
    this.#worker = this.#busyWith = null;
    this.#load({ isStarting: false, downloads: [] });
  }

  // A new worker takes up the other requests. The page sends it the games and lists that it lacks.
  #restart(request, message) {
    this.#end();
    if (request) this.#fail(request, new Error(message));
    for (const one of [...this.#requests.values()]) this.#withdraw(one), this.#post(one);
  }

  // Only searches ask whether they are still wanted. Other work is stopped by ending the worker.
  #watch() {
    clearTimeout(this.#timer);
    const request = this.#requests.get(this.#busyWith);
    if (this.#busyWith && !request) this.#timer = setTimeout(() => this.#restart(), PATIENCE_MS);
    else if (request?.url.startsWith("lists?")) {
      this.#timer = setTimeout(() => this.#restart(request, "That list takes too long to read. Save it as CSV or plain text."), UPLOAD_MS);
    }
  }

  #hear({ token, ...news }) {
    const request = this.#requests.get(token);
    if (news.downloads) return this.#load(news);
    if (this.loading.isStarting) this.#load({ isStarting: false }); // It says nothing else until it has started.
    if ("busy" in news) return (this.#busyWith = news.busy ? token : null), this.#watch();
    if (news.crash) return this.#restart(request, news.isOutOfMemory ? OUT_OF_MEMORY : `The engine failed: ${news.crash}`);
    if (news.failure) {
      const more = news.isOutdated ? updated() : {};
      return news.isFatal ? this.#failAll(news.failure, more) : request && this.#fail(request, Object.assign(new Error(news.failure), more));
    }
    if (!request) return;
    if (news.line) {
      if (!request.stream) request.resolve(new Response(new ReadableStream({ start: (stream) => void (request.stream = stream) })));
      return request.stream.enqueue(new TextEncoder().encode(`${news.line}\n`));
    }
    this.#withdraw(request);
    if (!request.stream) return request.resolve(new Response(news.body, { status: news.status, headers: { "Content-Type": "application/json" } }));
    if (news.body) request.stream.enqueue(new TextEncoder().encode(`${news.body}\n`)); // An error.
    request.stream.close();
    request.stream = null;
  }
}
