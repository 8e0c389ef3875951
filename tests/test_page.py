"""The four views in real Chromium, by pointer and by keyboard alone."""

import re
import shutil
from pathlib import Path
from urllib.parse import quote

import pytest
from conftest import needs, needs_module

import reprieve

needs_module("playwright")
from playwright.sync_api import expect, sync_playwright  # noqa: E402

expect.set_options(timeout=60_000)
MARKUP = "<img src=x onerror=alert(1)>"


@pytest.fixture(scope="module")
def browser():
    path = needs(Path(shutil.which("chromium") or "chromium"), "Debian's chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def page(browser, server):
    """It must log no error, open no dialog, and load nothing from elsewhere."""
    page, faults = browser.new_page(base_url=server), []
    page.on("console", lambda note: note.type in ("error", "warning") and faults.append(note.text))
    page.on("pageerror", faults.append)
    page.on("dialog", faults.append)
    page.on("request", lambda request: request.url.startswith(server) or faults.append(request.url))
    yield page
    expect(page.locator("#error")).to_be_hidden()
    page.close()
    assert faults == []


def tab_to(page, selector):
    expect(page.locator(selector).first).to_be_visible()
    for _ in range(80):
        if page.evaluate("selector => document.activeElement.matches(selector)", selector):
            return
        page.keyboard.press("Tab")
    pytest.fail(f"Tab never reaches {selector}")


def press(page, selector, key="Enter"):
    tab_to(page, selector)
    page.keyboard.press(key)


def use_list(page, words):
    page.goto("/#explore")
    press(page, "#list-panel summary")
    tab_to(page, "textarea")
    page.keyboard.insert_text("\n".join(words))
    press(page, "#list-form button")
    expect(page.locator("#list-name")).to_contain_text("your list")


def switch_to_listed(page, view):
    press(page, f"#{view} [name=listed]", "Space")


def requests_to(page, route):
    """The bodies of the requests from now on."""
    bodies = []
    page.on("request", lambda one: one.url.endswith(route) and bodies.append(one.post_data_json))
    return bodies


def answer_with(page, **fields):
    """Advice is the server's, but for these fields."""

    def reply(route):
        route.fulfill(json=route.fetch().json() | fields)

    page.route("**/api/advise", reply)


def expect_hint(page, board, missed=""):
    hint = reprieve.hint(board, missed)
    expect(page.locator("#solve-verdict")).to_contain_text(f"Best guess: {hint.letter.upper()}")
    expect(page.locator("#solve-verdict")).to_contain_text("Proved")
    expect(page.locator("#solve-verdict")).to_contain_text("% to win if the word is listed")
    expect(page.locator("#solve-words")).to_contain_text(f"{hint.candidates:,} words fit")


def test_solve_by_pointer(page):
    page.goto("/")
    page.locator("#solve").get_by_label("The word is on this list").check()
    page.get_by_label("One letter fewer").click()
    page.get_by_label("Place 2").fill("A")
    page.locator("#solve-keys").get_by_label("e", exact=True).click()
    expect_hint(page, "_a___", "e")
    expect(page.locator("#solve-values .bar")).to_have_count(24)
    expect(page.locator("#solve-values h2")).to_contain_text("if the word is listed")
    assert "board=_a___&missed=e" in page.url
    page.get_by_role("button", name="Undo").click()
    expect_hint(page, "_a___")
    page.reload()
    expect(page.get_by_label("Place 2")).to_have_value("A")
    expect_hint(page, "_a___")


def test_solve_by_keyboard(page):
    page.goto("/")
    press(page, "#solve-shape", "4")
    press(page, "#solve-lives", "Tab")
    switch_to_listed(page, "solve")
    tab_to(page, "#solve-board input")
    for key in ("ArrowRight", "x", "Backspace", "Backspace", "a"):
        page.keyboard.press(key)
    press(page, "#solve-keys button", "t")
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Space")
    expect_hint(page, "_a__", "bt")
    page.keyboard.press("Control+z")
    expect_hint(page, "_a__", "t")


def test_advice_is_the_default(page, server):
    asked = {"board": "_a__e_", "missed": "st"}
    advice = page.request.post(f"{server}api/advise", data=asked).json()
    page.goto("/#solve?board=_a__e_&missed=st")

    def rough(share):
        return f"{min(round(100 * share), 99)}%" if share >= 0.005 else "<1%"

    verdict = f"Try: {advice['letter'].upper()}about {rough(advice['chance'])} to win"
    expect(page.locator("#solve-verdict")).to_contain_text(verdict)
    expect(page.locator("#solve-values tbody tr")).to_have_text(
        [f"{a['letter'].upper()}{rough(a['hit'])}{rough(a['chance'])}" for a in advice["letters"]]
    )
    expect(page.locator("#solve-words li")).to_have_text(
        [f"{one['word']} {rough(one['probability'])}" for one in advice["likeliest"]]
    )
    assert not re.search("best|optimal|proved", page.locator("#solve").aria_snapshot(), re.I)
    page.goto("/#solve?board=cat")
    expect(page.locator("#solve-verdict")).to_contain_text("Solved")
    expect(page.locator("#solve-keys button")).to_have_count(26)


def test_advice_is_never_certain_and_stays_text(page):
    likeliest = [{"word": MARKUP, "probability": 1}]
    answer_with(page, chance=1, unlisted=0.254, likeliest=likeliest)
    page.goto(f"/#solve?board=mexic_&clue={quote(MARKUP)}")
    expect(page.locator("#solve-verdict")).to_contain_text("about 99% to win")
    expect(page.locator("#solve-words")).to_contain_text(f"{MARKUP} 99%")
    expect(page.locator("#solve-words")).to_contain_text("unknown to the advisor is about 25%")
    expect(page.locator("#solve [name=clue]")).to_have_value(MARKUP)
    expect(page.locator("#solve")).not_to_contain_text("100%")
    expect(page.locator("main img")).to_have_count(0)


def test_typing_a_clue_asks_once_and_leaves_the_board_alone(page):
    page.clock.install()
    page.goto("/#solve?board=_a__e_")
    page.locator("#solve-keys").get_by_label("t", exact=True).click()
    expect(page.locator("#solve-left")).to_have_text("5 lives left")
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)
    asked = requests_to(page, "/advise")
    press(page, "#solve [name=clue]", "x")
    page.keyboard.press("Control+z")
    for key in "an animal":
        page.keyboard.type(key)
        page.clock.run_for(200)
    with page.expect_response("**/advise"):
        page.clock.run_for(1000)
    sent = [(one["board"], one["missed"], one["clue"]) for one in asked]
    assert sent == [("_a__e_", "t", "an animal")]


def test_the_address_holds_the_choices(page):
    page.goto("/#solve?board=_a__e_")
    clue, language = page.locator("#solve [name=clue]"), page.locator("#solve [name=language]")
    language.select_option(label="English")
    clue.fill("cats & dogs?")
    switch_to_listed(page, "solve")
    expect_hint(page, "_a__e_")
    page.reload()
    expect_hint(page, "_a__e_")
    expect(clue).to_be_hidden()
    expect(language).to_be_hidden()
    with page.expect_request("**/advise") as request:
        switch_to_listed(page, "solve")
    sent = request.value.post_data_json
    assert (sent["clue"], sent["language"]) == ("cats & dogs?", "en")
    page.goto("/#solve?board=___")
    expect(clue).to_have_value("")


@pytest.mark.parametrize("view", ["solve", "think"])
def test_a_clue_that_is_not_understood(page, view):
    page.goto(f"/#{view}")
    clue, note = page.locator(f"#{view} [name=clue]"), page.locator(f"#{view}-options .notice")
    clue.fill("qzxqzx")
    clue.press("Enter")
    expect(note).to_contain_text("The clue means nothing")
    clue.fill("animals")
    clue.press("Enter")
    expect(note).to_be_hidden()


def test_a_clue_joins_the_game_being_thought_of(page):
    page.goto("/#think")
    expect(page.locator("#think-question")).to_contain_text("Where is")
    page.click("#think-answer")
    expect(page.locator("#think-status")).to_contain_text("5 lives left")
    before = page.locator("#think-words").text_content()
    tab_to(page, "#think [name=clue]")
    page.keyboard.type("countries\n")
    expect(page.locator("#think-words")).not_to_have_text(before)
    expect(page.locator("#think-status")).to_contain_text("5 lives left")
    expect(page.locator("#think [name=clue]")).to_be_focused()


def test_a_language_is_waited_for_once_and_brings_its_letters(page):
    """Its advice is made up here, as a real language would be slow to prepare."""
    page.clock.install()
    page.goto("/#solve?board=___")
    expect(page.locator("#solve-verdict")).to_contain_text("to win")
    held, note = [], page.locator("#solve-preparing")
    page.route("**/api/advise", lambda route: held.append(route))

    def wait_long():
        while not held:
            page.wait_for_timeout(20)
        page.clock.run_for(5000)

    def reply(board, letters):
        odds = [{"letter": letter, "hit": 0.5, "chance": 0.5} for letter in letters]
        advice = {"board": board, "missed": "", "lives_left": 6, "letter": letters[0]}
        advice |= {"chance": 0.5, "unlisted": 0, "letters": odds, "likeliest": []}
        assert held[0].request.post_data_json["language"] == "ru"
        held.pop().fulfill(json=advice)
        expect(page.locator("#solve-verdict")).to_contain_text(f"Try: {letters[0].upper()}")

    for code in ("ro", "ru"):  # As the arrows would.
        page.locator("#solve [name=language]").select_option(code)
    wait_long()
    expect(note).to_contain_text("The language is being prepared")
    reply("___", "ток")
    expect(note).to_be_hidden()
    page.locator("#solve").get_by_label("Place 2").fill("О")
    wait_long()
    expect(note).to_be_hidden()
    reply("_о_", "кт")
    expect(page.locator("#solve-keys button")).to_have_text(["К", "О", "Т"])
    switch_to_listed(page, "solve")
    expect(page.locator("#solve-keys button")).to_have_count(26)


def test_phrases_and_unlisted_words(page):
    page.goto("/#solve?board=_a__+_a_&missed=e&listed=true")
    expect(page.locator("#solve-verdict")).to_contain_text("Solved word by word: not proved")
    expect(page.locator("#solve-shape")).to_have_value("4 3")
    page.goto("/#solve?board=unfrien_able&listed=true")
    expect(page.locator("#solve-verdict")).to_contain_text("Try: D")
    expect(page.locator("#solve-words")).to_contain_text("unfriendable")


@pytest.mark.parametrize("setter", ["Fair", "Hard", "Cheating"])
def test_play_by_pointer(page, setter):
    page.goto("/#play")
    page.get_by_label(setter, exact=True).check()
    page.locator("#play-form select").select_option("4")
    expect(page.locator("#play-board .slot")).to_have_count(4)
    for letter in "qjxzvkwfybgh":
        page.locator("#play-keys").get_by_label(letter, exact=True).click()
    expect(page.locator("#play-status")).to_contain_text("You lost. The word was")
    expect(page.get_by_label("6 of 6 lives lost")).to_be_visible()
    expect(page.locator(".review .worst")).to_have_count(1)


def test_play_by_keyboard_in_the_lists_own_alphabet(page):
    use_list(page, ["ёжик"])
    press(page, "nav a[data-view=play]")
    expect(page.locator("#play-keys button")).to_have_text(["Ж", "И", "К", "Ё"])
    expect(page.locator("#play-board .slot")).to_have_count(4)
    press(page, "#play-keys button")
    page.keyboard.press("Enter")
    expect(page.locator("#play-status")).to_contain_text("6 lives left. Ж was tried already")
    for _ in range(3):
        page.keyboard.press("ArrowRight")
        page.keyboard.press("Enter")
    expect(page.locator("#play-status")).to_contain_text("You won. The word was ёжик")
    expect(page.locator("#play-review")).to_contain_text("No guess gave up any chance")


@pytest.mark.parametrize(("by_keyboard", "listed"), [(False, True), (True, False)])
def test_think_of_a_word(page, by_keyboard, listed):
    def use(selector):
        press(page, selector, "Space") if by_keyboard else page.click(selector)

    page.goto("/#think")
    if listed:
        use("#think [name=listed]")
    outlook = r"\d% if the word is listed" if listed else r"My chance to win is about \d\d%"
    expect(page.locator("#think-status")).to_contain_text(re.compile(outlook))
    expect(page.locator("#think [name=clue]")).to_be_visible(visible=not listed)
    expect(page.locator("#think-values")).to_be_visible(visible=not listed)
    question = page.locator("#think-question")
    while True:
        expect(question).to_contain_text(re.compile("Where is|Your word|You win"))
        if "Where is" not in question.inner_text():
            break
        letter = question.locator("strong").inner_text().lower()
        for place in (place for place, own in enumerate("garden", 1) if own == letter):
            use(f'#think-board [aria-label="Place {place}"]')
        use("#think-answer")
    expect(question).to_have_text("Your word is garden.")


def test_a_contradiction_is_pointed_out_and_undone(page):
    use_list(page, ["badger"])
    press(page, "nav a[data-view=think]")
    switch_to_listed(page, "think")
    expect(page.locator("#think-status")).to_contain_text("1 word fits")
    expect(page.locator("#think-answer")).to_have_text("There is no A")
    press(page, "#think-answer")
    expect(page.locator("#think-doubts")).to_contain_text("answer about A, it could be badger")
    page.keyboard.press("Enter")
    expect(page.locator("#think-question")).to_contain_text("Where is A?")
    expect(page.locator("#think-status")).to_contain_text("6 lives left")


def test_explore_by_keyboard_with_markup_in_the_list(page, tmp_path):
    use_list(page, [*reprieve.load_words().of_length(3), "zebra", MARKUP])
    expect(page.locator("#list-report")).to_contain_text(MARKUP)
    press(page, "#explore-run")
    expect(page.locator("#explore-status")).to_contain_text("Every length is proved")
    expect(page.locator(".chart .best")).to_have_count(2)
    press(page, "#explore-start", "ArrowUp")
    expect(page.locator("#explore-tree summary").first).to_contain_text("wins 298 of 791")
    press(page, "#explore-tree details details summary")
    expect(page.locator("#explore-tree details details details").first).to_be_visible()
    expect(page.locator("#explore-hardest li")).to_have_count(40)
    with page.expect_download() as download:
        press(page, "#explore-download")
    assert reprieve.verify(download.value.path()).results[0].cost == 791 - 298
    expect(page.locator("main img")).to_have_count(0)


def test_explore_uploads_and_cancels(page, word_file):
    page.goto("/#explore")
    page.locator("#explore-form").get_by_label("Lives").fill("9")
    page.get_by_role("button", name="Solve the list").click()
    expect(page.locator("#explore-status")).to_contain_text("positions searched")
    page.get_by_role("button", name="Cancel").click()
    expect(page.locator("#explore-status")).to_have_text("Cancelled.")
    page.get_by_text("Use your own word list").click()
    page.get_by_label("Or choose a file").set_input_files(word_file("abc abd aef egh"))
    page.get_by_role("button", name="Use this list").click()
    expect(page.locator("#list-name")).to_have_text("words.txt, 4 words")
    page.get_by_label("Objective").select_option("misses")
    page.get_by_role("button", name="Solve the list").click()
    expect(page.locator("#explore-chart")).to_contain_text("Misses a word")


@pytest.mark.parametrize("view", ["solve?board=________________", "play", "think", "explore"])
def test_nothing_overflows_a_phone(page, view):
    page.set_viewport_size({"width": 340, "height": 700})
    page.goto(f"/#{view}", wait_until="networkidle")
    expect(page.locator("[aria-busy=true]")).to_have_count(0)
    assert page.evaluate("document.documentElement.scrollWidth") <= 340


def test_pasting_and_clearing_a_board(page):
    page.goto("/#solve?board=_____")
    page.get_by_label("Place 1").focus()
    page.keyboard.insert_text("-a_t")
    expect(page).to_have_url(re.compile("board=-a_t_&"))
    page.get_by_role("button", name="Clear").click()
    expect(page).to_have_url(re.compile("board=_____&"))


def test_the_address_holds_the_list(page):
    use_list(page, ["ёжик"])
    page.click("nav a[data-view=play]")
    page.reload()
    expect(page.locator("#play-keys button")).to_have_count(4)
    page.goto("/#solve?board=_a_&listed=true")
    expect_hint(page, "_a_")


def test_a_mistyped_length_leaves_the_game_alone(page):
    page.goto("/#think")
    expect(page.locator("#think-question")).to_contain_text("Where is")
    page.get_by_label("Letters in your word").fill("abc")
    page.keyboard.press("Enter")
    expect(page.locator("#error")).to_contain_text("Give the number of letters")
    page.click("#think-answer")
    expect(page.locator("#think-status")).to_contain_text("5 lives left")
