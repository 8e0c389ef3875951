"""The static site in Chromium, beside bare Pyodide and the server. Run nothing else meanwhile.

uv run --group test python -m bench.site path/to/the/built/site
"""

import argparse
import json
import os
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

import psutil
from playwright.sync_api import Browser, Page, sync_playwright

import reprieve
from bench.process import REPRIEVE
from bench.report import publish, table
from reprieve.game import BLANK, Position

POSITIONS, STARTS = 300, 5
_REQUESTS = {
    "a hint": ("hint", {}),
    "advice": ("advise", {}),
    "advice with a clue": ("advise", {"clue": "something in the kitchen"}),
}
_BARE = 'import { loadPyodide } from "./pyodide.mjs"; await loadPyodide(); postMessage("up");'
_START_BARE = """() => new Promise((done) => {
  new Worker("bare/worker.js", { type: "module" }).onmessage = () => done();
})"""
_TIME = """async ([route, bodies]) => {
  const times = [];
  for (const body of bodies) {
    const [start, headers] = [performance.now(), { "Content-Type": "application/json" }];
    const options = { method: "POST", headers, body };
    const answer = await (globalThis.backend ?? globalThis).fetch(`api/${route}`, options);
    if (!answer.ok) throw new Error(await answer.text());
    await answer.json();
    times.push(performance.now() - start);
  }
  return times;
}"""


def positions(seed: int) -> Iterator[dict[str, str]]:
    """Of games on random words of `english`, played by the hints."""
    dice, words = random.Random(seed), list(reprieve.load_words())
    while True:
        secret = dice.choice(words)
        at = Position(BLANK * len(secret))
        while BLANK in at.board and len(at.missed) < 6:
            yield {"board": at.board, "missed": at.missed}
            at = at.reply(reprieve.hint(at.board, at.missed, cache=False).letter, secret)


@contextmanager
def _running(command: list[str], **options: Any) -> Iterator[str]:
    """The first line that it prints."""
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True, **options
    ) as process:
        try:
            assert process.stdout
            yield process.stdout.readline().strip()
        finally:
            process.terminate()


@contextmanager
def _first_visit(browser: Browser) -> Iterator[Page]:
    with browser.new_context() as context:
        yield context.new_page()


def _starts(browser: Browser, host: str) -> str:
    bare, first = [], []
    for _ in range(STARTS):
        with _first_visit(browser) as page:
            began = time.perf_counter()
            page.goto(host)
            page.evaluate(_START_BARE)
            bare.append(time.perf_counter() - began)
        with _first_visit(browser) as page:
            began = time.perf_counter()
            page.goto(f"{host}site/#solve?board=___a__&missed=e&listed=true")
            page.wait_for_selector("#solve-verdict .proved")
            first.append(time.perf_counter() - began)
    alone, ours = statistics.median(bare), statistics.median(first)
    row = f"{alone:.2f} s", f"{ours:.2f} s", f"{ours / alone:.2f}"
    return table(["bare Pyodide starts", "the first proved hint", "ratio"], [row])


def _answers(browser: Browser, host: str, server: str) -> str:
    warm, asked = (list(islice(positions(seed), POSITIONS)) for seed in (1, 0))
    warm = [one for one in warm if one not in asked]
    rows = []
    for name, (route, more) in _REQUESTS.items():
        first, then = ([json.dumps(at | more) for at in some] for some in (warm, asked))
        times = []
        for address in (server, f"{host}site/"):
            with _first_visit(browser) as page:
                page.goto(f"{address}#explore")
                page.wait_for_selector("#explore", state="visible")
                page.evaluate(_TIME, [route, first])
                times.append(page.evaluate(_TIME, [route, then]))
                megabytes = _largest_tab() / 1e6
        ratios = [site / native for native, site in zip(*times, strict=True)]
        medians = (f"{statistics.median(some):.1f} ms" for some in times)
        high = statistics.quantiles(ratios, n=20)[-1]
        rows.append(
            [
                name,
                *medians,
                f"{statistics.median(ratios):.1f}",
                f"{high:.1f}",
                f"{megabytes:.0f} MB",
            ]
        )
    return table(["request", "server", "site", "median ratio", "95th percentile", "the tab"], rows)


def _largest_tab() -> int:
    family = psutil.Process().children(recursive=True)
    return int(
        max(one.memory_info().rss for one in family if "--type=renderer" in " ".join(one.cmdline()))
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("site", type=Path)
    site = parser.parse_args().site.resolve()
    sys.path.append(str(Path(__file__).parents[1] / "scripts"))
    pyodide = __import__("site_tools").pyodide()
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        (folder / "site").symlink_to(site)
        (shutil.copytree(pyodide, folder / "bare") / "worker.js").write_text(_BARE)
        files = [sys.executable, "-u", "-m", "http.server", "--bind", "127.0.0.1", "0"]
        host = stack.enter_context(_running(files, cwd=folder)).split("(")[1].split(")")[0]
        fresh = os.environ | {"REPRIEVE_CACHE_DIR": str(folder / "cache")}
        server = stack.enter_context(_running([REPRIEVE, "serve", "--port", "0"], env=fresh))
        playwright = stack.enter_context(sync_playwright())
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium-headless-shell")
        )
        publish("benchmarks.md", "site-start", _starts(browser, host))
        publish("benchmarks.md", "site-answers", _answers(browser, host, server))


if __name__ == "__main__":
    main()
