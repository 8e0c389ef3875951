"""The static site, with workers of its own: its size, its answers, and its life with no server."""

import json
import random
import re
import shutil
import subprocess
import sys
from itertools import islice

import pytest
from words.test_word_formats import xlsx, xlsx_of

import reprieve
from page.conftest import BUILD
from page.host import Host
from page.tab import Tab
from reprieve.service.types import plain

pytestmark = pytest.mark.site

LISTED = {"board": "___a__", "missed": "e", "listed": "true"}

_ASK = """async ([route, body]) => {
  const sent = Array.isArray(body) ? new Uint8Array(body) : JSON.stringify(body);
  const options = body === null ? {} : { method: "POST", body: sent };
  return backend.fetch(`api/${route}`, options).then((r) => r.text(), (error) => error.message);
}"""


class Visitor(Tab):
    def text(self, route, body=None):
        return self.page.evaluate(_ASK, [route, list(body) if isinstance(body, bytes) else body])

    def ask(self, route, body=None):
        return json.loads(self.text(route, body))

    def upload(self, words):
        return self.ask("lists?name=own", "\n".join(words.split(", ")).encode())["id"]

    def play_with(self, word):
        """By the page's own form, so that the list is kept."""
        self.open("teach")
        self.fill("#list-form [name=text]", word)
        self.tap("#list-form button")
        self.says("#list-name", "your list")
        self.visit("play")

    def is_kept_for_offline_use(self):
        self.until("Boolean(navigator.serviceWorker.controller)", True)


@pytest.fixture
def host(site):
    with Host(site) as serving:
        yield serving


@pytest.fixture
def visit(launch, host):
    """A device that has never seen the site. It must ask no other host for anything."""
    contexts, asked = [], []

    def new(name="chromium", **options):
        browser, downloads = launch(name)
        contexts.append(context := browser.new_context(**options))
        context.on("request", lambda request: asked.append(request))
        return Visitor(context.new_page(), host.address, downloads, is_chromium=name == "chromium")

    yield new
    sent = {(one.method, one.url) for one in asked if not one.url.startswith(("blob:", "data:"))}
    for context in contexts:
        context.close()
    assert [url for method, url in sent if method != "GET" or host.address not in url] == []


def test_what_a_first_visit_downloads(visit, host):
    host.sends_pieces.clear()
    tab = visit()
    tab.page.goto(f"{host.address}#solve?board=___a__&listed=true")
    tab.says("#loading", "Downloading the engine", "0.0 of")
    tab.type("e")
    tab.shows("solve", "___a__", "e")
    # The rest is the engine's, and is fetched only once the page is in use.
    assert host.gzipped_bytes(lambda path: "pyodide" not in path) <= 300_000
    host.sends_pieces.set()
    tab.says("#solve-verdict", "Best guess: S", "Proved")
    tab.is_kept_for_offline_use()
    assert host.gzipped_bytes() <= 10_000_000
    tab.tap("#solve [name=listed]")
    tab.says("#solve-verdict", "An estimate")
    assert host.gzipped_bytes() <= 20_000_000
    tab.fill("#solve [name=clue]", "a country in Europe")
    tab.says("#solve-words", "The likeliest wordsmonaco", "poland")
    assert host.gzipped_bytes() <= 30_000_000
    tab.count("#loading", 0)


def positions(words, dice):
    for secret in dice.sample(list(words), len(words)):
        guessed = "".join(dice.sample("etaoinsrlcdum", dice.randint(3, 5)))
        if "_" in (board := re.sub(f"[^{guessed}]", "_", secret)):
            yield {"board": board, "missed": "".join(set(guessed) - set(secret))}


def test_it_answers_as_the_native_build_does(visit, advising):
    tab, words, dice = visit(), reprieve.load_words(), random.Random(0)
    tab.open("solve", **LISTED)
    for at in islice(positions(words, dice), 200):
        assert tab.ask("hint", at)["hint"] == plain(reprieve.hint(**at)), at
        found, native = tab.ask("advise", at), reprieve.advise(**at)
        assert (found["letter"], found["chance"]) == (
            native.letter,
            pytest.approx(native.chance),
        ), at
    for at in (
        {"board": "_ l___ ___", "missed": "z"},
        {"board": "_e_i_o", "clue": "countries"},
    ):
        found, native = tab.ask("advise", at), plain(reprieve.advise(**at))
        assert found["likeliest"][:3] == [pytest.approx(one) for one in native["likeliest"][:3]], at
    short = tab.upload(", ".join(word for word in words if 2 <= len(word) <= 5))
    lines = map(json.loads, tab.text("strategies", {"list": short}).splitlines())
    found = {one["length"]: one for line in lines if (one := line.get("result"))}
    for length in range(2, 6):
        native = reprieve.solve(words, length)
        score = 1 - native.cost / native.weight
        assert [found[length][name] for name in ("first", "score", "proved")] == [
            native.first,
            score,
            True,
        ]


@pytest.mark.parametrize("browser", ["chromium", pytest.param("firefox", marks=pytest.mark.slow)])
def test_what_was_used_once_works_with_no_network(visit, host, site, browser):
    tab = visit(browser)
    tab.open("solve", board="_a__a_", missed="e")
    advised = tab.says("#solve-verdict", "An estimate")
    tab.play_with("otter")
    tab.shows("play", "_____")
    tab.type("tz")
    tab.shows("play", "_tt__", "z")
    tab.is_kept_for_offline_use()
    host.folder = None
    tab.reload()
    tab.type("o")
    tab.shows("play", "ott__", "z")
    tab.open("solve", board="_a__a_", missed="e", list="default")
    assert tab.says("#solve-verdict", "An estimate") == advised
    tab.choose("#solve [name=language]", "de")
    tab.says("#error", "not on this device yet")
    host.folder = site
    tab.retry()
    tab.says("#solve-keys", "Ä")
    tab.end()


def updated(site, folder):
    """The same site as a later build would write it: no script or engine has its old address."""
    shutil.copytree(site, folder)
    (old,), (engine,) = (folder / "app").iterdir(), (folder / "data").glob("engine.*")
    new = old.rename(old.with_name("0" * 12))
    engine.rename(engine.with_name("engine.later.bin"))
    for path in (*folder.glob("*.*"), new / "pieces.json"):
        path.write_text(
            path.read_text().replace(old.name, new.name).replace(engine.name, "engine.later.bin")
        )
    return folder


def test_an_update_mixes_no_versions_and_keeps_games_and_lists(visit, host, site, tmp_path):
    tab, version = visit(), "$('script').src.split('/').at(-2)"
    tab.open("solve", **LISTED)
    tab.play_with("otter")
    tab.type("t")
    tab.shows("play", "_tt__")
    tab.is_kept_for_offline_use()
    old, host.folder = tab.value(version), updated(site, tmp_path / "later")
    tab.reload()
    tab.page.evaluate("navigator.serviceWorker.ready.then((one) => one.update()).then(() => {})")
    tab.says("#update", "A newer version is ready")
    tab.type("o")
    tab.shows("play", "ott__")
    assert tab.value(version) == old
    host.folder = None  # The new version must have fetched all that the old one had used.
    with tab.page.expect_navigation():
        tab.tap("#update-now")
    tab.until(version, "0" * 12)
    tab.shows("play", "ott__")
    tab.type("er")
    tab.says("#play-status", "You won")
    tab.says("#list-name", "your list, 1 word")
    kept = tab.page.evaluate("caches.keys()")
    assert [name for name in kept if old in name] == []
    tab.end()


def test_a_search_is_called_off_and_a_new_question_overtakes_it(visit, hard_path):
    tab = visit()
    tab.open("solve", **LISTED)
    hard = tab.ask("lists?name=hard", hard_path.read_bytes()[:300_000])["id"]
    order = tab.page.evaluate(
        """async (list) => {
          const [order, stop, ended] = [[], new AbortController(), []];
          const { terminate } = Worker.prototype;
          Worker.prototype.terminate = function () { order.push("ended"); terminate.call(this); };
          const ask = (route, body, signal) => backend
            .fetch(`api/${route}`, { method: "POST", body: JSON.stringify(body), signal })
            .then(({ status }) => order.push(`${route} ${status}`), ({ name }) => order.push(name));
          const pause = () => new Promise((go) => realTimeout(go, 500));
          const endless = { list, board: "________", lives: 8 };
          ended.push(ask("hint", endless, stop.signal));
          await pause();
          stop.abort();
          ended.push(ask("letters", endless));
          await pause();
          await Promise.all([...ended, ask("hint", { board: "c_t" })]);
          return order;
        }""",
        hard,
    )
    assert order == ["AbortError", "hint 200", "letters 200"]


def test_files_of_each_kind_are_read_and_one_that_takes_all_memory_loses_nothing(visit):
    tab = visit()
    tab.open("solve", **LISTED)
    files = {
        "a.xlsx": xlsx(a=[["otter"], ["käse"]]),
        "a.py": "words = ['otter', 'käse']".encode(),
        "a.json": "['otter', 'käse',] // loose".encode(),
        "a.txt&language=deu": "otter\nkäse".encode("cp1252"),
    }
    for name, data in files.items():
        assert [one["word"] for one in tab.ask(f"lists?name={name}", data)["sample"]] == [
            "otter",
            "käse",
        ]
    tab.play_with("otter")
    tab.type("t")
    tab.shows("play", "_tt__")
    cells = (
        f'<row r="{n}"><c r="{c}{n}"><v>1</v></c></row>' for c, n in (("A", 1), ("CZ", 400_000))
    )
    assert "ran out of memory" in tab.text("lists?name=far.xlsx", xlsx_of({"a": "".join(cells)}))
    tab.type("o")
    tab.shows("play", "ott__")


def test_a_friends_link_opens_on_a_phone_and_is_played_by_touch(visit):
    tab = visit()
    tab.open("solve", **LISTED)
    puzzle = tab.ask("puzzles", {"word": "mouse", "clue": "Mice are many"})["puzzle"]
    phone = visit(viewport={"width": 360, "height": 640}, has_touch=True, is_mobile=True)
    phone.open("play", puzzle=puzzle)
    phone.says("#play", "___ are many")
    for letter in "mouse":
        phone.page.touchscreen.tap(*phone.middle(f"#play .key[aria-label='{letter}']"))
    phone.says("#play-status", "You won")
    phone.says("#play-review", "Verdict")
    assert phone.value("document.documentElement.scrollWidth") == 360
    phone.end()


def test_a_lessons_link_needs_no_engine(visit, host):
    tab = visit()
    tab.page.goto(reprieve.lesson(["otter"]).link(host.address))
    tab.says("#status", "Lives: 6")
    tab.type("oter")
    tab.says("#status", "Well done")
    assert host.gzipped_bytes() < 30_000


def test_the_credits_have_the_notices(visit, host):
    tab = visit()
    tab.page.goto(f"{host.address}credits.html")
    tab.says("main", "Pyodide", "segno", "CC BY-SA 4.0", "Permission is hereby granted")


def test_the_build_replaces_no_other_folder(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    done = subprocess.run(
        [sys.executable, BUILD, "--output", tmp_path], capture_output=True, text=True
    )
    assert (done.returncode, "is not a site" in done.stderr) == (2, True)
    assert [path.name for path in tmp_path.iterdir()] == ["notes.txt"]
