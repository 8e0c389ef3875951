// Shows the view that the address names.
import { markAsRead, readAddress } from "./address.js";
import { get } from "./api.js";
import { byId } from "./dom.js";
import { attempt, showError } from "./errors.js";
import * as explore from "./explore.js";
import * as kept from "./kept.js";
import { setUpListForm } from "./listform.js";
import { current, openList, setUpLists } from "./lists.js";
import * as play from "./play.js";
import { loadRecords } from "./records.js";
import * as solve from "./solve.js";
import * as teach from "./teach.js";
import * as think from "./think.js";

const VIEWS = { solve, play, think, explore, teach, kept };

const route = attempt(async () => {
  const { hash } = location;
  const { view, link } = readAddress();
  const name = Object.hasOwn(VIEWS, view) ? view : "solve";
  let gone;
  if (link.get("list") && link.get("list") !== current.list.id) {
    await openList(link.get("list")).catch((error) => (error.status === 404 ? (gone = error) : Promise.reject(error)));
    if (hash !== location.hash) return;
  }
  for (const tab of document.querySelectorAll("a[data-view]")) {
    const isShown = tab.dataset.view === name;
    byId(tab.dataset.view).hidden = !isShown;
    if (isShown) tab.setAttribute("aria-current", "page");
    else tab.removeAttribute("aria-current");
    if (isShown) document.title = `${tab.textContent} · Reprieve`;
  }
  markAsRead(name);
  VIEWS[name].show(link);
  if (gone) showError(`${gone.message}. This is ${current.list.name} in its place.`);
});

// A page that the browser kept frozen may be behind what this tab has stored since.
addEventListener("pageshow", (event) => event.persisted && location.reload());

attempt(async () => {
  const [setup] = await Promise.all([get("setup"), loadRecords()]);
  setUpLists(setup);
  setUpListForm(setup);
  for (const view of Object.values(VIEWS)) view.setUp(setup);
  addEventListener("hashchange", () => route());
  route();
})();
