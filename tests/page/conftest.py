import shutil
from pathlib import Path

import pytest
from conftest import needs, needs_module, serving

from page.tab import Tab


@pytest.fixture(scope="package")
def address(tmp_path_factory, prepared):
    with serving(tmp_path_factory.mktemp("server"), prepared) as url:
        yield url


@pytest.fixture(scope="package")
def playwright():
    needs_module("playwright")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="package", params=["chromium-headless-shell", "firefox-esr"])
def shared_tab(request, playwright, address, tmp_path_factory):
    path = needs(Path(shutil.which(request.param) or request.param), f"Debian's {request.param}")
    downloads = tmp_path_factory.mktemp("downloads")
    options = {"executable_path": path, "downloads_path": downloads}
    if is_chromium := "chromium" in request.param:
        browser = playwright.chromium.launch(**options)
    else:  # This channel speaks WebDriver BiDi, and so needs no patched build.
        quiet = {"browser.download.alwaysOpenPanel": False}  # The panel would take the keyboard.
        quiet |= {"browser.download.folderList": 2, "browser.download.dir": str(downloads)}
        browser = playwright.firefox.launch(
            channel="moz-firefox", firefox_user_prefs=quiet, **options
        )
    yield Tab(browser.new_page(), address, downloads, is_chromium=is_chromium)
    browser.close()


@pytest.fixture
def tab(shared_tab, request):
    """It must throw nothing, open no dialog, load nothing from elsewhere and leave no error up."""
    shared_tab.begin(fresh=not getattr(request.module, "STARTS_FROM_LINKS", False))
    yield shared_tab
    shared_tab.end()
