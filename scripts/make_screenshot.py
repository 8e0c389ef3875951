"""Take the manual's pictures of the page. It needs Debian's chromium-headless-shell.

uv run --group test python scripts/make_screenshot.py
"""

import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

DOCS = Path(__file__).resolve().parent.parent / "docs"
SHEET = b"""word,clue,category
badger,lives in a sett,Diggers
mole,makes hills on the lawn,Diggers
otter,floats on its back,Swimmers
sea lion,barks on the rocks,Swimmers
"""
WORDS = {row.split(",")[1]: row.split(",")[0] for row in SHEET.decode().splitlines()[1:]}
PUPILS = {"Pupil 1": ["badger"], "Pupil 2": [], "Pupil 3": ["badger", "sea lion"]}  # And losses.


def take(page: Page, name: str, selector: str = "html") -> None:
    page.locator(selector).screenshot(path=DOCS / f"{name}.png", animations="disabled")


def advice(browser: Browser, address: str) -> None:
    page = browser.new_page(viewport={"width": 1120, "height": 700})
    page.goto(f"{address}#solve?board=_a___a&missed=e&clue=countries")
    page.wait_for_selector("#solve-values .odds", timeout=120_000)
    take(page, "page")


def teaching(browser: Browser, address: str) -> None:
    page = browser.new_page(viewport={"width": 760, "height": 600})
    page.goto(f"{address}#teach")
    page.set_input_files(
        "#list-form [name=file]", {"name": "Animals.csv", "mimeType": "text/csv", "buffer": SHEET}
    )
    page.click("#list-form button")
    page.wait_for_selector("#list-report")
    take(page, "teach-list", "#list-card")
    page.check("#teach-form [name=hints]")
    take(page, "teach-rules", "#teach-form")
    page.click("#teach-form button")
    page.wait_for_selector("#teach-made")
    take(page, "teach-link", "#teach-made")
    link = page.input_value("#teach-link")
    codes = [pupil(browser, link, name, lost) for name, lost in PUPILS.items()]
    page.fill("#class-form [name=codes]", "\n".join(codes))
    page.click("#class-form button")
    take(page, "teach-results", "#class-results")


def pupil(browser: Browser, link: str, name: str, lost: list[str]) -> str:
    """Plays the lesson through, and gives the code to hand in."""
    page = browser.new_page(viewport={"width": 380, "height": 620})
    page.goto(link)
    page.wait_for_selector("#game")
    while page.is_visible("#game"):
        word = WORDS[page.inner_text("#clue > bdi")]
        if word == "otter":
            page.keyboard.type("tae")
            take(page, "teach-pupil")
        page.keyboard.type("fhjkpq" if word in lost else word.replace(" ", ""))
        page.keyboard.press("Enter")
    page.fill("#name", name)
    return page.input_value("#code")


command = [sys.executable, "-m", "reprieve", "serve", "--port", "0"]
with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
    try:
        assert server.stdout
        address = server.stdout.readline().strip()
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(
                executable_path=shutil.which("chromium-headless-shell")
            )
            advice(browser, address)
            teaching(browser, address)
    finally:
        server.terminate()
