// The site's large parts. Each is a gzipped file that is named after its contents, so it can be kept for ever.

const ROOT = new URL("../../", import.meta.url);
const CACHE = `reprieve pieces ${ROOT.pathname}`; // `sw.js` names it too.
const OFFLINE = "That needs a part of Reprieve which is not on this device yet, and there is no network.";
const downloads = new Map();

export class DownloadError extends Error {}

// Storage may be full or forbidden. The piece is then fetched again next time.
const inCache = async (use) => globalThis.caches?.open(CACHE).then(use).catch(() => {});

async function fetched(url) {
  const response = await fetch(url).catch(() => Promise.reject(new DownloadError(OFFLINE)));
  if (response.ok) return response;
  const isOutdated = response.status === 404;
  const message = isOutdated ? "The site has been updated since this page was opened." : `A download failed (${response.status}).`;
  throw Object.assign(new DownloadError(message), { isOutdated });
}

let listing;
export const index = () => (listing ??= fetched(new URL("pieces.json", import.meta.url)).then((response) => response.json()));

async function received(name, url, size) {
  const [chunks, progress] = [[], { name, size, received: 0 }];
  const tell = () => postMessage({ downloads: [...downloads.values()] });
  downloads.set(name, progress);
  try {
    tell();
    const reader = (await fetched(url)).body.getReader();
    for (let chunk; !(chunk = await reader.read().catch(() => Promise.reject(new DownloadError(OFFLINE)))).done; tell()) {
      chunks.push(chunk.value);
      progress.received += chunk.value.length;
    }
    // Such as the page with which a public network asks its users to sign in.
    if (progress.received !== size) throw new DownloadError("A download came back damaged.");
    return new Blob(chunks);
  } finally {
    progress.isDone = true;
    if ([...downloads.values()].every((one) => one.isDone)) downloads.clear();
    tell();
  }
}

export async function download(name) {
  const { file, size } = (await index()).pieces[name];
  const url = new URL(`data/${file}`, ROOT);
  let packed = await inCache(async (cache) => (await cache.match(url))?.blob());
  if (packed?.size !== size) {
    packed = await received(name, url, size);
    await inCache((cache) => cache.put(url, new Response(packed)));
  }
  return new Uint8Array(await new Response(packed.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer());
}

// A line of JSON has each file's path and size, and their bytes follow.
export function unpack(system, bytes) {
  let at = bytes.indexOf(10) + 1;
  for (const [path, size] of JSON.parse(new TextDecoder().decode(bytes.subarray(0, at)))) {
    system.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    system.writeFile(path, bytes.subarray(at, (at += size)), { canOwn: true });
  }
}
