import fcntl
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import needs, needs_module, serving

from page.host import Host
from page.tab import SiteTab, Tab

BUILD = Path(__file__).parents[2] / "scripts/build_site.py"
BROWSERS = {"chromium": "chromium-headless-shell", "firefox": "firefox-esr"}


def program(browser):
    name = BROWSERS[browser]
    return needs(Path(shutil.which(name) or name), f"Debian's {name}")


@pytest.fixture(scope="package")
def address(tmp_path_factory, prepared):
    with serving(tmp_path_factory.mktemp("server"), prepared) as url:
        yield url


@pytest.fixture(scope="package")
def site(prepared):
    """The static site, in English and German. REPRIEVE_SITE may name one that is built already."""
    if built := os.environ.get("REPRIEVE_SITE"):
        return Path(built)
    needs_module("rattler")
    folder, cache = prepared.with_name("site"), prepared.with_name("site-cache")
    with open(folder.with_suffix(".lock"), "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not folder.exists():
            shutil.copytree(prepared, cache, dirs_exist_ok=True)
            command = [sys.executable, BUILD, "--output", folder, "--languages", "de"]
            subprocess.run(command, env=os.environ | {"REPRIEVE_CACHE_DIR": str(cache)}, check=True)
    return folder


@pytest.fixture(scope="package")
def launch(tmp_path_factory):
    """Gives a browser by its name, and its folder of downloads. Each is started once."""
    needs_module("playwright")
    from playwright.sync_api import sync_playwright

    started = {}

    def browser(name):
        if name not in started:
            downloads = tmp_path_factory.mktemp("downloads")
            options = {"executable_path": program(name), "downloads_path": downloads}
            if name == "firefox":  # This channel speaks WebDriver BiDi, and needs no patched build.
                quiet = {"browser.download.alwaysOpenPanel": False}  # It would take the keyboard.
                quiet |= {"browser.download.folderList": 2, "browser.download.dir": str(downloads)}
                options |= {"channel": "moz-firefox", "firefox_user_prefs": quiet}
            started[name] = getattr(playwright, name).launch(**options), downloads
        return started[name]

    with sync_playwright() as playwright:
        yield browser
        for one, _ in started.values():
            one.close()


@pytest.fixture(
    scope="package",
    params=[
        "server-chromium",
        pytest.param("site-chromium", marks=pytest.mark.site),
        pytest.param("site-firefox", marks=pytest.mark.site),
        pytest.param("server-firefox", marks=pytest.mark.slow),
    ],
)
def shared_tab(request, launch):
    back_end, name = request.param.split("-")
    browser, downloads = launch(name)
    context, is_chromium = browser.new_context(), name == "chromium"
    if back_end == "server":
        address = request.getfixturevalue("address")
        yield Tab(context.new_page(), address, downloads, is_chromium=is_chromium)
    else:
        with Host(request.getfixturevalue("site")) as host:
            yield SiteTab(context, host.address, downloads, is_chromium=is_chromium)
    context.close()


@pytest.fixture
def tab(shared_tab, request):
    """It must throw nothing, open no dialog, load nothing from elsewhere and leave no error up."""
    shared_tab.begin(fresh=not getattr(request.module, "STARTS_FROM_LINKS", False))
    yield shared_tab
    shared_tab.end()
