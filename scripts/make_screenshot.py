"""Take the README's picture of the page. It needs Debian's chromium-headless-shell.

uv run --group test python scripts/make_screenshot.py
"""

import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

PICTURE = Path(__file__).resolve().parent.parent / "docs/page.png"

command = [sys.executable, "-m", "reprieve", "serve", "--port", "0"]
with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
    try:
        assert server.stdout
        address = server.stdout.readline().strip()
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(
                executable_path=shutil.which("chromium-headless-shell")
            )
            page = browser.new_page(viewport={"width": 1120, "height": 700})
            page.goto(f"{address}#solve?board=_a___a&missed=e&clue=countries")
            page.wait_for_selector("#solve-values .odds", timeout=120_000)
            page.screenshot(path=PICTURE, full_page=True, animations="disabled")
    finally:
        server.terminate()
