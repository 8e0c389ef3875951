// The address mirrors the state, so that it can be shared. Only a link that is newly opened is read:
// one that Back or a reload returns to is out of date.
import { current } from "./lists.js";
import { keptForThisTab } from "./store.js";

const [tab, setTab] = keptForThisTab("tab", { isKnown: false });

export function readAddress() {
  const [view, query] = location.hash.slice(1).split(/\?(.*)/);
  const isNew = !history.state || !tab.isKnown;
  return { view, link: new URLSearchParams(isNew ? query : "") };
}

export function markAsRead(view) {
  setTab({ isKnown: true });
  history.replaceState({ view }, "");
  writeAddress(view);
}

export function writeAddress(view, fields = {}) {
  if (history.state?.view !== view) return; // The user has gone on to another.
  const all = { ...fields, list: current.list.id !== "default" && current.list.id };
  const query = String(new URLSearchParams(Object.entries(all).filter(([, value]) => value)));
  const hash = `#${view}${query && "?"}${query}`;
  if (hash !== location.hash) history.replaceState({ view }, "", hash);
}
