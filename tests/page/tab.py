"""A tab, driven by real keys and clicks. It waits for conditions, and never for a time."""

import json
import re
import time
from contextlib import contextmanager, suppress
from urllib.parse import urlencode
from urllib.request import ProxyHandler, Request, build_opener

from conftest import eventually

PATIENCE = 60  # Seconds, for a busy machine.
DESKTOP = 800, 700
MARKUP = "<img src=x onerror=alert(1)>"

# Each test has an address of its own, and begins with nothing stored.
_WIPE = """
if (location.search.startsWith("?test=") && sessionStorage.test !== location.search) {
  sessionStorage.clear();
  localStorage.clear();
  indexedDB.deleteDatabase(`reprieve ${location.pathname}`);
  sessionStorage.test = location.search;
}"""

# Timers of a quarter second to two are the page's pauses: they end at once or, while `held` is a
# list, when the test says.
_PREPARE = """
{
  const [set, clear, get] = [setTimeout, clearTimeout, fetch];
  window.realTimeout = set.bind(window);
  window.setTimeout = (action, ms, ...rest) => {
    if (!(ms >= 250 && ms < 2000)) return set(action, ms, ...rest);
    return window.held ? -held.push(action) : set(action);
  };
  window.clearTimeout = (id) => (id < 0 && window.held ? (held[-id - 1] = null) : clear(id));
  window.sent = [];
  const watched = (get) => (path, options) => {
    sent.push([String(path), typeof options?.body === "string" ? JSON.parse(options.body) : null]);
    return awaited(window.intercept?.(String(path), options) ?? get(path, options));
  };
  window.fetch = watched(get);
  let backend;
  Object.defineProperty(window, "backend", {
    get: () => backend,
    set: (own) => (backend = { fetch: watched(own.fetch) }),
  });
  window.pending = 0;
  const awaited = (promise) => (pending++, promise.finally(() => set(() => pending--)));
  const { json } = Response.prototype;
  Response.prototype.json = function () { return awaited(json.call(this)); };
}"""

_UNTIL = """async (argument) => {
  const $ = (selector) => document.querySelector(selector);
  const $$ = (selector) => [...document.querySelectorAll(selector)];
  for (let tries = 0; ; tries++) {
    let value;
    try { value = %s; } catch (error) { value = String(error); }
    if (%s) return [true, value];
    if (tries > 100) return [false, value];
    await new Promise((go) => realTimeout(go, 10));
  }
}"""

_FOLLOW = """(url) => location.href === url || new Promise((done) => {
  addEventListener("hashchange", () => done(), { once: true });
  location.href = url;
})"""

_PRESS = """(key) => document.activeElement.dispatchEvent(
  new KeyboardEvent("keydown", { key, bubbles: true, cancelable: true }))"""

_MIDDLE = """((node) => {
  if (!node || node.matches(":disabled, [aria-disabled=true]")) return null;
  node.scrollIntoView({ block: "nearest" });
  const box = node.getClientRects()[0];
  const [x, y] = [box.left + box.width / 2, box.top + box.height / 2].map(Math.floor);
  return node.contains(document.elementFromPoint(x, y)) ? [x, y] : null;
})"""

_BOARD = """$$(`#${argument}-board .word`).map((word) =>
  [...word.children].map((slot) => (slot.matches("input") ? slot.value : slot.textContent) || "_")
  .join("")).join(" ").toLowerCase()"""
_MISSED = """$$(`#${argument} .key.missed`).map((key) => key.textContent.toLowerCase())
  .sort().join("")"""

# Starting the engine for each test would take most of the time. So another tab keeps the site's
# workers running, as a server would run on, and the page's `Worker` only passes messages to them.
_KEEP_WORKERS = """async () => {
  const script = document.querySelector("link[rel=icon]").href.replace("icon.svg", "worker.js");
  const [workers, channel] = [[], new BroadcastChannel("workers")];
  const [listeners, tokens] = [new Map(), new Map()];
  const send = (slot, request, listener) => {
    workers[slot] ??= new Worker(script, { type: "module" });
    workers[slot].onmessage = ({ data }) => listeners.get(data.token)?.(data);
    const token = URL.createObjectURL(new Blob(["."], { type: "text/plain" }));
    listeners.set(token, listener);
    workers[slot].postMessage({ ...request, token });
    return token;
  };
  channel.onmessage = ({ data: { slot, data, revoked } }) => {
    const pass = (news) => channel.postMessage({ slot, data: { ...news, token: data.token } });
    if (revoked) URL.revokeObjectURL(tokens.get(revoked) ?? "");
    else if (data) tokens.set(data.token, send(slot, data, pass));
    else workers[slot]?.terminate(), (workers[slot] = null);
  };
  const ask = (slot, url, body) => new Promise((done) =>
    send(slot, { url, method: "POST", body }, (news) => news.status && done(news.body)));
  window.post = async (url, body) => {
    if (url.startsWith("lists")) await ask(1, url, body);
    return ask(+url.startsWith("strategies"), url, body);
  };
}"""
_BORROW_WORKERS = """{
  const [taken, channel] = [[], new BroadcastChannel("workers")];
  URL.revokeObjectURL = (revoked) => channel.postMessage({ revoked });
  window.Worker = class {
    channel = new BroadcastChannel("workers");
    slot = [0, 1].find((slot) => !taken[slot]);
    constructor() {
      taken[this.slot] = true;
      this.channel.onmessage = ({ data: { slot, data } }) =>
        slot === this.slot && data && !data.url && this.onmessage({ data });
    }
    postMessage(data) { this.channel.postMessage({ slot: this.slot, data }); }
    terminate() { this.postMessage(null); this.channel.close(); taken[this.slot] = false; }
  };
}"""
_INTERCEPT = """([route, fails]) => void (window.intercept = (path, { signal } = {}) =>
  new RegExp(`^api/${route.replace("*", "[^/]*")}$`).test(path) ? new Promise((_, reject) => {
    if (fails) reject(new Error("The engine does not answer."));
    signal?.addEventListener("abort", () => reject(signal.reason));
  }) : null)"""


class Tab:
    def __init__(self, page, address, downloads, *, is_chromium, wipes=True):
        self.downloads = downloads
        self.page, self.address, self.is_chromium = page, address, is_chromium
        self._tests, self._faults, self._size = 0, [], None
        self._is_holding = False
        page.set_default_timeout(1000 * PATIENCE)
        page.add_init_script(_WIPE * wipes + _PREPARE)
        page.on("pageerror", lambda error: self._faults.append(error))
        page.on("dialog", lambda dialog: (self._faults.append(dialog), dialog.dismiss()))
        page.on("console", self._note)

    def _note(self, message):
        """The server's policy would stop, and report, a script or a request from elsewhere."""
        if re.search("Content.Security.Policy", message.text):
            self._faults.append(message.text)

    def begin(self, *, fresh=True):
        """Loading the page is most of a test's cost, so one that needs no fresh tab may skip it."""
        self._tests += fresh
        if not fresh:
            self.page.evaluate("document.activeElement.blur(); window.sent = []")
        self._faults, self._is_holding = [], False
        self.resize(*DESKTOP)

    def end(self):
        error = self.page.evaluate("document.querySelector('#error:not([hidden])')?.textContent")
        assert (self._faults, error) == ([], None)

    def resize(self, width, height):
        if self._size != (width, height):
            self.page.set_viewport_size({"width": width, "height": height})
            self._size = width, height
            self.until("innerWidth", width)

    def upload(self, words, **options):
        """The id of a list. Its words are parted by commas."""
        text = "\n".join(words.split(", "))
        return json.loads(self.behind_the_page(f"lists?{urlencode(options)}", text))["id"]

    def behind_the_page(self, route, body):
        """Posts to the back end, as another visitor might."""
        headers = {"Content-Type": "application/json"}
        request = Request(f"{self.address}api/{route}", body.encode(), headers)
        with build_opener(ProxyHandler({})).open(request) as answer:
            return answer.read()

    def open(self, view, words=None, **link):
        link |= {"list": self.upload(words)} if words else {}
        query = "?" * bool(link) + urlencode(link)
        url = f"{self.address}?test={self._tests}#{view}{query}"
        if self.page.url.partition("#")[0] == url.partition("#")[0]:
            self.page.evaluate(_FOLLOW, url)
        else:
            self.page.goto(url)
        if not self._is_holding:
            self.until("pending", 0)
        self.shows_view(view)

    def shows_view(self, view):
        self.until("$('main > section:not([hidden])').id", view)

    def visit(self, view):
        self.tap(f"nav [data-view={view}]")
        self.shows_view(view)

    def reload(self):
        self.page.reload()
        self.until("$$('main > section:not([hidden])').length", 1)

    def reopen(self):
        """As in a new tab, on another day: only what outlives a tab is left."""
        self.until("pending", 0)
        self.page.evaluate("sessionStorage.clear(); sessionStorage.test = location.search")
        self.page.evaluate("history.replaceState(null, '', location.hash.split('?')[0])")
        self.reload()

    def download(self, selector):
        """The file that a tap on it saves."""
        before = set(self.downloads.iterdir())
        self.tap(selector)

        def arrived():
            self.value("0")  # Playwright acts only while it is called.
            new = set(self.downloads.iterdir()) - before
            with suppress(FileNotFoundError):
                if not any(path.suffix in (".part", ".crdownload") for path in new):
                    return next((path for path in new if path.stat().st_size), None)
            return None

        return eventually(arrived)

    def back(self, view):
        self.page.evaluate("history.back()")
        self.shows_view(view)

    def _wait(self, expression, condition, argument, wanted):
        deadline = time.monotonic() + PATIENCE
        while True:
            holds, value = self.page.evaluate(_UNTIL % (expression, condition), argument)
            if holds:
                return value
            assert time.monotonic() < deadline, f"{argument}: {wanted!r} never came, but {value!r}"

    def value(self, expression, argument=None):
        return self._wait(expression, "true", argument, None)

    def until(self, expression, wanted, argument=None):
        same = f"JSON.stringify(value) === JSON.stringify({json.dumps(wanted)})"
        self._wait(expression, same, argument, wanted)

    def says(self, selector, *texts):
        """That a visible element has all these texts. It returns the whole."""
        shown = "$$(argument).filter((node) => node.checkVisibility()).map((n) => n.textContent)"
        has_all = f"{json.dumps(texts)}.every((text) => value.includes(text))"
        return self._wait(f"{shown}.join('|')", has_all, selector, texts)

    def count(self, selector, wanted):
        self.until("$$(argument).filter((n) => n.checkVisibility()).length", wanted, selector)

    def holds(self, selector, wanted):
        self.until("$(argument).value", wanted, selector)

    def shows(self, view, board, missed=""):
        self.until(f"[{_BOARD}, {_MISSED}]", [board, "".join(sorted(missed))], view)

    def middle(self, selector):
        """Once the page is at rest, as an answer may move things."""
        spot = f"({json.dumps(self._is_holding)} || !pending) && {_MIDDLE}($(argument))"
        return self._wait(spot, "Array.isArray(value)", selector, "a tap")

    def tap(self, selector):
        self.page.mouse.click(*self.middle(selector))

    def tap_key(self, view, letter):
        self.tap(f"#{view} .key:is([aria-label='{letter}'], [aria-label^='{letter},'])")

    def tap_slot(self, view, place):
        self.tap(f"#{view}-board [aria-label='Place {place}']")

    def type(self, text):
        """Playwright would paste a letter that an American keyboard lacks, and press no key."""
        for part in re.findall("[\0-~]+|.", text):
            if part.isascii():
                self.page.keyboard.type(part)
            elif not self.is_chromium:
                if self.page.evaluate(_PRESS, part):
                    self.page.keyboard.insert_text(part)
            else:
                key = {"type": "keyDown", "key": part, "text": part}
                self.page.context.new_cdp_session(self.page).send("Input.dispatchKeyEvent", key)

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def fill(self, selector, text):
        self.page.focus(selector)
        self.press("Control+a")
        self.type(text) if text else self.press("Delete")
        if not self.is_chromium:  # Firefox may not have laid out the last key before the next tap.
            self.page.evaluate(
                "new Promise((done) => requestAnimationFrame(() => setTimeout(done)))"
            )

    def choose(self, selector, value):
        self.page.select_option(selector, value)

    def tab_to(self, selector, key="Tab"):
        self._wait("$(argument)?.checkVisibility()", "value === true", selector, "visible")
        for _ in range(40):
            if self.value("document.activeElement.matches(argument)", selector):
                return
            self.press(key)
        raise AssertionError(f"{key} never reaches {selector}")

    def sent_to(self, route):
        return [body for path, body in self.value("sent") if path.endswith(route)]

    @contextmanager
    def pauses_held(self):
        self.page.evaluate("window.held = []")
        yield
        self.page.evaluate("held.splice(0).forEach((action) => action?.()); held = null")

    @contextmanager
    def routed(self, route, handler):
        self.page.route(f"**/api/{route}", handler)
        try:
            yield
        finally:
            self.page.unroute(f"**/api/{route}")

    @contextmanager
    def held(self, route):
        """The requests get no answer but the test's."""
        requests, self._is_holding = [], True
        with self.routed(route, lambda request: requests.append(request)):
            yield requests
            self._is_holding = False
            for request in requests:
                request.abort()

    def failing(self, route):
        return self.routed(route, lambda request: request.abort())

    def retry(self, label="Try again"):
        self.says("#error button", label)
        self.tap("#error button")


class SiteTab(Tab):
    """On the static site. `test_site.py` has the tests in which the page has workers of its own."""

    def __init__(self, context, address, downloads, *, is_chromium):
        self._keeper = context.new_page()
        self._keeper.goto(f"{address}credits.html")
        self._keeper.evaluate(_KEEP_WORKERS)
        super().__init__(context.new_page(), address, downloads, is_chromium=is_chromium)
        self.page.add_init_script(_BORROW_WORKERS)

    def behind_the_page(self, route, body):
        return self._keeper.evaluate("(asked) => post(...asked)", [route, body])

    @contextmanager
    def _intercepted(self, route, *, fails):
        if self.page.url == "about:blank" or f"test={self._tests}" not in self.page.url:
            self.open("play")
        self.page.evaluate(_INTERCEPT, [route, fails])
        self._is_holding = not fails
        yield
        self._is_holding = False
        self.page.evaluate("window.intercept = null")

    def held(self, route):
        return self._intercepted(route, fails=False)

    def failing(self, route):
        return self._intercepted(route, fails=True)
