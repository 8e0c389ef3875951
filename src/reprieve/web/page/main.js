// Shows the view that the address names.
import { get } from "./api.js";
import { attempt, byId, showError } from "./dom.js";
import * as explore from "./explore.js";
import { adopt, current, setUpLists } from "./lists.js";
import * as play from "./play.js";
import * as solve from "./solve.js";
import * as think from "./think.js";

const VIEWS = { solve, play, think, explore };

async function route() {
  const [asked, query] = location.hash.slice(1).split("?");
  const name = Object.hasOwn(VIEWS, asked) ? asked : "solve";
  const given = new URLSearchParams(query);
  let gone;
  const list = given.get("list") ?? (given.has("board") ? "default" : current.list.id);
  if (list !== current.list.id) await get(`lists/${encodeURIComponent(list)}`).then(adopt, (error) => (gone = error));
  for (const link of document.querySelectorAll("nav a")) {
    const isShown = link.dataset.view === name;
    byId(link.dataset.view).hidden = !isShown;
    if (isShown) link.setAttribute("aria-current", "page");
    else link.removeAttribute("aria-current");
    if (isShown) document.title = `${link.textContent} · Reprieve`;
  }
  VIEWS[name].show(given);
  if (gone) showError(`${gone.message}. This is ${current.list.name} in its place.`);
}

attempt(async () => {
  const setup = await get("setup");
  for (const view of Object.values(VIEWS)) view.setUp(setup);
  setUpLists(setup);
  addEventListener("hashchange", attempt(route));
  await route();
})();
