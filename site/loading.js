// Says what is being downloaded and how far that is, or that the engine is starting.
import { byId } from "./dom.js";

const megabytes = (bytes) => (bytes / 1e6).toFixed(1);

export function showLoading(engines) {
  const all = engines.flatMap(({ loading }) => loading.downloads);
  const [received, size] = ["received", "size"].map((name) => all.reduce((sum, one) => sum + one[name], 0));
  const what = all.some(({ name }) => name === "runtime") ? "the engine" : "what this needs";
  byId("loading").hidden = !size && !engines.some(({ loading }) => loading.isStarting);
  byId("loading-text").textContent = size ? `Downloading ${what}, once: ${megabytes(received)} of ${megabytes(size)} MB` : "Starting the engine…";
  if (size) Object.assign(byId("loading-bar"), { max: size, value: received });
  else byId("loading-bar").removeAttribute("value");
}
