// The static site's back end. It takes the page's requests as `fetch` would, and has workers answer.
import { Engine } from "./engine.js";
import { showLoading } from "./loading.js";
import "./updates.js";

// A whole list may take minutes, so it has a worker of its own, which starts when it is needed.
const [quick, long] = [0, 1].map(() => new Engine(() => showLoading([quick, long])));

let lastList; // The request that sent it.

// Lists go to the quick worker, and to the other once it turns out to lack one.
async function solve(url, options) {
  const response = await long.ask(url, options);
  if (response.status !== 404 || !lastList) return response;
  await long.ask(lastList.url, { ...lastList.options, signal: options.signal });
  return long.ask(url, options);
}

globalThis.backend = {
  fetch(path, options = {}) {
    const url = path.replace(/^api\//, "");
    if (url.startsWith("lists?")) lastList = { url, options };
    if (url === "strategies") return solve(url, options);
    if (url !== "setup") return (url.startsWith("strategies") ? long : quick).ask(url, options);
    // That is a plain file, so the page takes input while the engine loads.
    return fetch(new URL("setup.json", import.meta.url)).finally(() => quick.start());
  },
};
