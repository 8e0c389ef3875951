// Says what is being downloaded, and how far that is.
import { byId } from "./dom.js";

const byEngine = new Map();
const megabytes = (bytes) => (bytes / 1e6).toFixed(1);

export function showDownloads(engine, downloads) {
  const all = [...byEngine.set(engine, downloads).values()].flat();
  const [received, size] = ["received", "size"].map((name) => all.reduce((sum, one) => sum + one[name], 0));
  const what = all.some(({ name }) => name === "runtime") ? "the engine" : "what this needs";
  byId("loading").hidden = !all.length;
  byId("loading-text").textContent = `Downloading ${what}, once: ${megabytes(received)} of ${megabytes(size)} MB`;
  Object.assign(byId("loading-bar"), { max: size || 1, value: received });
}
