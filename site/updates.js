// Has `sw.js` keep the site for use with no network, and offers a newer version once that is ready.
import { byId } from "./dom.js";

const { serviceWorker } = navigator; // There is none on plain HTTP.
const registering = serviceWorker?.register("sw.js").catch(() => {});
let hadController = Boolean(serviceWorker?.controller);

// Every tab reloads, as the old version's files are gone. Each has stored what its user entered.
serviceWorker?.addEventListener("controllerchange", () => (hadController ? location.reload() : (hadController = true)));

async function takeUpdate() {
  const registration = await registering;
  await registration?.update().catch(() => {});
  const newer = registration?.waiting ?? registration?.installing;
  if (!newer || !registration.active) return location.reload();
  const skip = () => newer.state === "installed" && newer.postMessage("take over");
  newer.addEventListener("statechange", skip);
  skip();
}

// What an error offers when a file of this version is no longer on the host.
export const updated = () => ({ remedy: [takeUpdate, "Reload"] });

byId("update-now").addEventListener("click", takeUpdate);
registering?.then((registration) => {
  const offer = () => (byId("update").hidden = !(registration.waiting && registration.active));
  const follow = () => registration.installing?.addEventListener("statechange", offer);
  registration?.addEventListener("updatefound", follow);
  if (registration) follow(), offer();
});
