"""A lesson, from the teacher's workbook to the pupil's screen and back to the class's table."""

import csv
from contextlib import ExitStack
from pathlib import Path

import pytest
from words.test_word_formats import xlsx

import reprieve
from page.tab import MARKUP, Tab
from page.test_screens import fits_phones, passes_axe
from reprieve import Lesson
from reprieve.lessons.files import lesson_file

FORMATS = Path(__file__).parents[1] / "formats"
WORDS = {"Man geht darauf": "Straße", "Eine große Stadt": "New York", MARKUP: "Bär"}
WRONG = "cdfghj"


@pytest.fixture
def opened(launch):
    """Opens a file on a device of its own, which has no network."""
    asked = []

    def open_file(path, name="chromium", **options):
        browser, downloads = launch(name)
        context = stack.enter_context(browser.new_context(offline=True, **options))
        context.on("request", lambda request: asked.append(request.url))
        pupil = Tab(context.new_page(), "", downloads, is_chromium=name == "chromium")
        pupil.page.goto(path.as_uri())
        stack.callback(pupil.end)
        return pupil

    with ExitStack() as stack:
        yield open_file
    assert [url for url in asked if not url.startswith(("file:", "blob:"))] == []


@pytest.fixture
def lesson(tmp_path):
    def make(words=("otter",), **choices):
        reprieve.lesson(list(words), path := tmp_path / "lesson.html", **choices)
        return path

    return make


def play_on(pupil, lost=(), turns=99):
    """Gives the words in the order that they came."""
    dealt = []
    pupil.says("#status", "Leben")
    while len(dealt) < turns and pupil.page.is_visible("#game"):
        dealt.append(word := WORDS[pupil.says("#clue > bdi")])
        pupil.type(WRONG if word in lost else word.lower().replace(" ", ""))
        pupil.says("#status", word)
        pupil.press("Enter")
        pupil.count("#next", 0)
    return dealt


def test_an_ordered_lesson_is_not_shuffled(opened, lesson, advising):
    words = ["jazz", "elephant", "rate", "umbrella", "fuzzy"]
    pupil = opened(lesson(words, order="easy-first"))
    for word in reprieve.lesson(words, order="easy-first").words:
        pupil.type(word.letters)
        pupil.says("#status", word.letters)
        pupil.press("Enter")
        pupil.count("#next", 0)


def test_from_a_workbook_to_a_class_table(tab, opened, tmp_path):
    rows = [
        ["Wort", "Hinweis", "Thema"],
        *([word, clue, "Woche 3"] for clue, word in WORDS.items()),
    ]
    (workbook := tmp_path / "Diktat.xlsx").write_bytes(xlsx(Blatt=rows))
    tab.open("teach")
    tab.page.set_input_files("#list-form [name=file]", workbook)
    tab.choose("#list-form [name=language]", "de")
    tab.tap("#teach-form button")
    tab.says("#teach-title", "Diktat: 3 words")
    tab.count("#teach-qr svg", 1)
    assert tab.value("$('#teach-link').value").startswith(f"{tab.address}lesson.html#L1-")
    assert "Lösungen" in tab.download("#teach-worksheet").read_text()
    (file := tmp_path / "lesson.html").write_bytes(tab.download("#teach-file").read_bytes())

    browser = "chromium" if tab.is_chromium else "firefox"
    first = opened(file, browser)
    first.says("#clue", "Woche 3")
    dealt = play_on(first, lost=["Straße"], turns=2)
    first.reload()
    dealt += play_on(first, lost=["Straße"])
    assert (sorted(dealt[:3]), dealt[3:]) == (sorted(WORDS.values()), ["Straße"])
    first.says("#results", "2 von 3")
    assert first.says("#lists ul:last-child") == "Straße"
    first.fill("#name", "=1+1")
    (handed := tmp_path / "one.txt").write_bytes(first.download("#hand-in button").read_bytes())
    play_on(second := opened(file, browser))
    second.fill("#name", MARKUP)

    tab.page.set_input_files("#class-form [name=files]", handed)
    tab.page.fill("#class-form [name=codes]", second.value("$('#code').value").lower())
    tab.tap("#class-form button")
    tab.says("#class-results", "Diktat: 2 pupils", "=1+132Straße", f"{MARKUP}33", "Straße21")
    tab.count("main img", 0)
    table = tab.download("#class-save").read_text("utf-8-sig").splitlines()
    assert list(csv.reader(table))[2] == ["Diktat", "'=1+1", "3", "2", "lost", "won", "won"]
    fits_phones(tab)
    passes_axe(tab)
    tab.reopen()
    tab.says("#teach", "Diktat: 3 words", "Diktat: 2 pupils")


@pytest.mark.parametrize(
    ("language", "lives", "won"),
    [
        ("en", "Lives", "Well done"),
        ("de", "Leben", "Gut gemacht"),
        ("es", "Vidas", "Muy bien"),
        ("fr", "Vies", "Bravo"),
    ],
)
def test_the_screen_is_in_the_lists_language_and_passes_axe(opened, lesson, language, lives, won):
    pupil = opened(lesson(["radio"], language=language, hints=True, timer=600))
    pupil.says("#status", lives)
    pupil.until("document.documentElement.lang", language)
    pupil.type("ax")
    fits_phones(pupil, "#status", "#board", "#keys button")
    passes_axe(pupil)
    pupil.type("rdio")
    pupil.says("#status", won)
    pupil.press("Enter")
    pupil.fill("#name", "A")
    fits_phones(pupil)
    passes_axe(pupil)


def test_the_teachers_rules_hold_under_touch(opened, lesson):
    path = lesson(lives=3, given="e", hints=True)
    pupil = opened(path, viewport={"width": 360, "height": 640}, has_touch=True, is_mobile=True)

    def touch(selector):
        pupil.page.touchscreen.tap(*pupil.middle(selector))

    pupil.until("$('#board').ariaLabel", "blank, blank, blank, e, blank")
    pupil.until("$('#picture svg').classList.contains('flower')", True)
    touch("#hint")
    pupil.says("#status", "Lives: 2", "The hint is O")
    touch(".key[aria-label=z]")
    pupil.says("#status", "Lives: 1")
    pupil.until("$('#hint').ariaDisabled", "true")
    touch(".key[aria-label=t]")
    touch(".key[aria-label=r]")
    pupil.says("#status", "Well done")


def test_the_timer_ends_a_word_and_stops_with_the_pupil(opened, lesson):
    pupil = opened(lesson(timer=30))
    pupil.page.clock.install()
    pupil.reload()
    pupil.count("#hint", 0)
    pupil.page.click("#stop")
    pupil.page.clock.run_for(60_000)
    pupil.page.click("#go-on")
    assert "Lives: 6" in pupil.page.inner_text("#status")
    pupil.page.clock.run_for(30_000)
    assert "Time is up" in pupil.page.inner_text("#status")


def test_it_works_in_a_learning_platforms_frame_that_has_no_storage(opened, lesson, tmp_path):
    lesson()
    (outer := tmp_path / "platform.html").write_text(
        '<iframe sandbox="allow-scripts allow-forms" src="lesson.html" height="600"></iframe>'
    )
    frame = opened(outer).page.frame_locator("iframe")
    for letter in "oter":
        frame.locator(f".key[aria-label={letter}]").click()
    assert "Well done" in frame.locator("#status").inner_text()
    assert "cannot keep your place" in frame.locator("#not-kept").inner_text()


def test_a_link_that_was_cut_short_says_so(opened, lesson):
    path = lesson()
    code = reprieve.lesson(["otter"]).code
    path.write_text(path.read_text().replace(code, code[:-20]))
    opened(path).says("#trouble", "Was all of its link copied")


def test_a_pupils_progress_of_version_1_goes_on(opened, tmp_path):
    stored = Lesson.from_code((FORMATS / "lesson-1.txt").read_text().strip())
    (path := tmp_path / "lesson.html").write_text(lesson_file(stored))
    pupil, progress = opened(path), (FORMATS / "lesson-progress-1.json").read_text()
    pupil.says("#status", "Leben: 5")
    key = f"reprieve.1.lesson.{stored.id}"
    pupil.page.add_init_script(f"localStorage['{key}'] = {progress.strip()!r}")
    pupil.reload()
    pupil.says("#game", "Wort 2 von 3", "Leben: 4")
    pupil.type("sraß")
    pupil.says("#status", "Gut gemacht", "Straße")
