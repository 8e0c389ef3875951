// Keeps one version of the site for use with no network. The build writes `SITE` above this line:
// the `version`, the small files of its `shell`, and the files of its `pieces`.
//
// Only index.html and its like keep their names from one version to the next, and they come from
// the cache of the worker in charge. So a page never mixes two versions.

const ROOT = new URL(registration.scope);
const SHELLS = `reprieve shell ${ROOT.pathname} `;
const SHELL = SHELLS + SITE.version;
const PIECES = `reprieve pieces ${ROOT.pathname}`; // `pieces.js` fills it.

const nameOf = (url) => url.split("/").pop().split(".")[0];
const pieceUrls = SITE.pieces.map((file) => new URL(`data/${file}`, ROOT).href);

async function install() {
  const shell = await caches.open(SHELL);
  await shell.addAll(SITE.shell.map((path) => new Request(new URL(path, ROOT), { cache: path.startsWith("app/") ? "default" : "reload" })));
  // A host may still be serving the last version's page. The next visit tries again.
  if (!(await (await shell.match(ROOT)).text()).includes(SITE.version)) throw new Error("the site is being updated");
  // What worked with no network must go on working.
  const pieces = await caches.open(PIECES);
  const kept = (await pieces.keys()).map(({ url }) => url);
  await pieces.addAll(pieceUrls.filter((url) => !kept.includes(url) && kept.some((old) => nameOf(old) === nameOf(url))));
}

async function dropOthers() {
  for (const name of await caches.keys()) if (name.startsWith(SHELLS) && name !== SHELL) await caches.delete(name);
  const pieces = await caches.open(PIECES);
  for (const request of await pieces.keys()) if (!pieceUrls.includes(request.url)) await pieces.delete(request);
  await clients.claim();
}

async function respond(request, path) {
  return (await caches.match(new URL(path, ROOT), { cacheName: SHELL })) ?? fetch(request);
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(dropOthers()));
addEventListener("message", () => skipWaiting());
addEventListener("fetch", (event) => {
  const url = event.request.url.split(/[?#]/)[0];
  const path = url.startsWith(ROOT.href) && (url.slice(ROOT.href.length).replace(/^index\.html$/, "") || "./");
  if (SITE.shell.includes(path)) event.respondWith(respond(event.request, path));
});
