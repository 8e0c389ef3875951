"""What outlives the tab, the browser and the back end, and how it is deleted."""

import json
from pathlib import Path
from urllib.parse import urlsplit

from conftest import serving

from page.conftest import program
from page.tab import Tab
from page.test_screens import fits_phones, passes_axe

STORED = Path(__file__).parents[1] / "formats/page-storage-1.json"

_RESTORE = """async ({ local, records }) => {
  for (const [key, value] of Object.entries(local)) {
    localStorage[key.replace("FOLDER", location.pathname)] = JSON.stringify(value);
  }
  const opening = indexedDB.open(`reprieve ${location.pathname}`, 1);
  await new Promise((resolve) => (opening.onsuccess = resolve));
  const transaction = opening.result.transaction("records", "readwrite");
  for (const record of records) {
    if (record.file) record.file = new Blob([record.file]);
    transaction.objectStore("records").put(record);
  }
  await new Promise((resolve) => (transaction.oncomplete = resolve));
  opening.result.close();
}"""


def use_every_view(tab):
    tab.open("teach")
    tab.fill("#list-form [name=text]", "otter - it swims")
    tab.tap("#teach-form button")
    tab.says("#teach-title", "1 word")
    tab.visit("explore")
    tab.fill("#explore [name=lives]", "3")
    tab.tap("#explore-run")
    tab.says("#explore-tree", "otter")
    tab.visit("solve")
    tab.tap("#solve [name=listed]")
    tab.tap_slot("solve", 1)
    tab.type("oz")
    tab.shows("solve", "o____", "z")
    tab.visit("play")
    tab.type("tz")
    tab.shows("play", "_tt__", "z")
    tab.until("pending", 0)


def finds_all_as_it_was_left(tab):
    tab.open("play")
    tab.says("#list-name", "your list, 1 word")
    tab.shows("play", "_tt__", "z")
    tab.type("o")
    tab.shows("play", "ott__", "z")
    tab.says("#play-clue", "it swims")
    tab.visit("solve")
    tab.shows("solve", "o____", "z")
    tab.says("#solve-words", "1 word fits")
    tab.visit("explore")
    tab.says("#explore-tree", "otter")
    tab.holds("#explore [name=lives]", "3")
    tab.visit("teach")
    tab.says("#teach-title", "1 word")


def test_everything_outlives_the_browser_and_the_server(launch, prepared, tmp_path):
    browser, downloads = launch("chromium")
    port = 0
    for day, use in enumerate([use_every_view, finds_all_as_it_was_left]):
        (folder := tmp_path / str(day)).mkdir()
        with (
            serving(folder, prepared, port) as address,
            browser.browser_type.launch_persistent_context(
                tmp_path / "profile", executable_path=program("chromium")
            ) as context,
        ):
            port = urlsplit(address).port
            tab = Tab(context.new_page(), address, downloads, is_chromium=True, wipes=False)
            use(tab)
            tab.end()


def test_what_version_1_kept_opens_and_can_be_seen_and_deleted(tab):
    """The back end has never met this list, game or strategy."""
    tab.open("kept")
    tab.says("#kept", "Nothing is kept")
    tab.count("#kept button", 0)
    tab.page.evaluate(_RESTORE, json.loads(STORED.read_text()))
    tab.reopen()
    finds_all_as_it_was_left(tab)
    tab.tap("footer [data-view=kept]")
    tab.says("#kept", "your list", "o t t _ _", "A lesson", "The last solve", "Your choices")
    fits_phones(tab)
    passes_axe(tab)
    with tab.page.expect_event("load"):
        tab.tap("[aria-label='Delete: your list']")
    tab.says("#list-name", "english")
    tab.tap("#kept-all")
    with tab.page.expect_event("load"):
        tab.tap("#kept-yes")
    tab.says("#kept", "Nothing is kept")
    assert "otter" not in tab.value("JSON.stringify([localStorage, sessionStorage])")
