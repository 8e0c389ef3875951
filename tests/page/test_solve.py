"""Help my game."""

import re

import pytest

import reprieve
from page.tab import MARKUP

STARTS_FROM_LINKS = True  # A link settles all that this view shows.
WORDS = "cat, cot, cut, bat, cart, card, cord, garden"


def start(tab, board, **link):
    tab.open("solve", WORDS, board=board, listed="true", **link)
    tab.shows("solve", board, link.get("missed", ""))


def test_a_length_counts_without_enter(tab):
    start(tab, "______")
    tab.tap("#solve-shape")
    tab.press("Control+a", "1", "0")
    tab.tap_slot("solve", 2)
    tab.type("a")
    tab.shows("solve", "_a________")
    tab.press("Control+z", "Control+z")
    tab.shows("solve", "______")


def test_a_miss_straight_after_a_hit(tab):
    start(tab, "___")
    tab.tap_slot("solve", 2)
    tab.type("ae")
    tab.shows("solve", "_a_", "e")


def test_backspace_takes_back_the_typo(tab):
    start(tab, "__t")
    tab.tap_slot("solve", 2)
    tab.press("x", "Backspace")
    tab.shows("solve", "__t")
    tab.press("a", "q", "Backspace")
    tab.shows("solve", "_at")


def test_a_missed_letter_is_not_erased_from_a_slot(tab):
    start(tab, "___", missed="e")
    tab.tap_slot("solve", 1)
    tab.type("e")
    tab.shows("solve", "___", "e")
    tab.says("#solve-prompt", "E is marked as missed")


def test_a_slot_takes_no_digit(tab):
    start(tab, "___")
    tab.tap_slot("solve", 1)
    tab.type("4c")
    tab.shows("solve", "c__")


def test_no_miss_after_the_end(tab):
    start(tab, "___", missed="e", lives="2")
    tab.type("bd")
    tab.shows("solve", "___", "be")
    tab.says("#solve-prompt", "The game is over")
    start(tab, "cat")
    tab.type("b")
    tab.says("#solve-prompt", "The game is over")
    tab.shows("solve", "cat")


def test_another_length_is_another_game(tab):
    start(tab, "_a_", missed="e")
    tab.tap("#solve-longer")
    tab.shows("solve", "____")
    tab.tap("#solve-undo")
    tab.shows("solve", "_a_", "e")
    tab.tap("#solve-shorter")
    tab.shows("solve", "__")


def test_the_starred_key_asks_where(tab):
    start(tab, "___")
    star = reprieve.hint("___", words=WORDS.split(", ")).letter
    tab.tap(".key.suggested")
    tab.shows("solve", "___")
    tab.says("#solve-prompt", f"Where is {star.upper()}?")
    tab.tap_slot("solve", 3)
    tab.tap_key("solve", "x")
    tab.tap("#solve-miss")
    tab.shows("solve", f"__{star}", "x")
    tab.tap_key("solve", "x")
    tab.tap("#solve-miss")
    tab.shows("solve", f"__{star}")


def test_a_composing_keyboard(tab):
    """A phone composes even a plain letter. An input method passes through others on its way."""
    tab.open("solve", "ねこ, いぬ", board="__", listed="true")
    tab.tap_slot("solve", 1)
    for text, board in [("n", None), ("ね", "ね_")]:
        if tab.is_chromium:
            session = tab.page.context.new_cdp_session(tab.page)
            caret = {"selectionStart": 1, "selectionEnd": 1}
            session.send("Input.imeSetComposition", {"text": text, **caret})
        else:  # BiDi has no input method, so these are its events.
            tab.page.evaluate(_COMPOSE, text)
        if board is None:
            tab.holds("#solve-board input", text)
    tab.until("decodeURI(location.hash).includes('board=ね_&')", True)
    tab.shows("solve", board)


_COMPOSE = """(data) => {
  const slot = document.activeElement;
  if (!slot.value) slot.dispatchEvent(new CompositionEvent("compositionstart"));
  slot.value = data;
  slot.dispatchEvent(new InputEvent("input", { data, isComposing: true }));
}"""


def test_boards_that_are_pasted_or_punctuated(tab):
    tab.open("solve", "apollo 13, mr. otter", board="____", listed="true")
    tab.tap_slot("solve", 1)
    tab.page.keyboard.insert_text("_ a _ É")
    tab.shows("solve", "_a_e")
    tab.fill("#solve-shape", "A_____ 13")
    tab.says("#solve-words", "apollo 13")
    tab.fill("#solve-shape", "2 5")
    tab.tap("#solve-clear")
    tab.shows("solve", "__ _____")
    tab.fill("#solve-shape", "__. _____")
    tab.says("#solve-words", "1 word fits", "mr. otter")


def test_given_letters_and_wrong_words(tab):
    start(tab, "c_t", given="ae")
    tab.says("#solve-words", "2 words fit")
    tab.fill("#solve-tried", "COT")
    tab.press("Enter")
    tab.says("#solve-words", "1 word fits", "cut")
    tab.says("#solve-left", "5 lives left")


def test_phrases_and_unlisted_words(tab):
    tab.open("solve", list="default", board="_ love you", listed="true")
    assert re.search("Try: [AI]", tab.says("#solve-verdict", "Try: "))
    tab.open("solve", list="default", board="_ce cream", listed="true")
    tab.says("#solve-words", "1 word fits", "ice")
    assert "No listed word" not in tab.says("#solve-verdict", "Try: ")
    tab.open("solve", list="default", board="_ see", missed="a", listed="true")
    tab.says("#solve-verdict", "Try: I")


def test_candidates_come_likeliest_first(tab):
    tab.open("solve", list="default", board="_ouse", listed="true")
    tab.until("$$('#solve-words li').slice(0, 2).map((n) => n.textContent)", ["house", "mouse"])
    letter = reprieve.hint("_ouse").letter.upper()
    tab.says("#solve-verdict", f"Best guess: {letter}", "Proved", "% to win if the word is listed")
    tab.until("$$('#solve-values .bar').length", 22)


def test_advice_is_the_default(tab, advising):
    advice = reprieve.advise("_a__e_", "st")
    tab.open("solve", list="default", board="_a__e_", missed="st")

    def rough(share):
        return f"{min(round(100 * share), 99)}%" if share >= 0.005 else "<1%"

    tab.says("#solve-verdict", f"Try: {advice.letter.upper()}about {rough(advice.chance)} to win")
    texts = "$$(argument).map((node) => node.textContent)"
    rows = [f"{one.letter.upper()}{rough(one.hit)}{rough(one.chance)}" for one in advice.letters]
    tab.until(texts, rows, "#solve-values tbody tr")
    words = [f"{one.word} {rough(one.probability)}" for one in advice.likeliest]
    tab.until(texts, words, "#solve-words li")
    assert not re.search("best|optimal|proved", tab.says("#solve"), re.I)


def test_a_clue_is_asked_about_once_and_kept(tab):
    tab.open("solve", list="default", board="c_t", missed="a")
    tab.count("[aria-busy=true]", 0)
    with tab.pauses_held():
        tab.tap("#solve [name=clue]")
        tab.type("qzxq")
    tab.says("#solve-options .notice", "The clue means nothing")
    assert [(one["missed"], one["clue"]) for one in tab.sent_to("advise")[1:]] == [("a", "qzxq")]
    assert "board=c_t&missed=a&clue=qzxq" in tab.value("location.hash")
    tab.open("solve", list="default", board="c_t")
    tab.holds("#solve [name=clue]", "")


@pytest.mark.server_only
def test_a_language_is_waited_for_and_brings_its_letters(tab):
    """Its advice is made up here, as a real language would be slow to prepare."""
    letters = [{"letter": letter, "hit": 0.5, "chance": 0.5} for letter in "ток"]
    advice = {"board": "___", "missed": "", "lives_left": 6, "letter": "т", "letters": letters}
    likeliest = {"word": MARKUP, "probability": 1, "known": True}
    advice |= {"chance": 1, "unlisted": 0.254, "likeliest": [likeliest]}
    with tab.held("advise") as held:
        tab.open("solve", list="default", board="___", language="ru")
        tab.says("#solve-preparing", "The language is being prepared")
        while not held:
            tab.value("0")
        held.pop().fulfill(json=advice)
        tab.says("#solve-verdict", "Try: Т", "about 99% to win")
    tab.says("#solve-words", f"{MARKUP} 99%", "unknown to the advisor is about 25%")
    assert tab.says("#solve-keys button") == "К|О|Т"
    tab.count("main img", 0)


def test_a_failed_request_is_made_again(tab):
    start(tab, "c_t")
    with tab.failing("hint"):
        tab.type("a")
        tab.says("#error", "does not answer")
    tab.retry()
    tab.says("#solve-words", "2 words fit")


def test_enter_after_the_length_and_typing_on_a_choice_guess_nothing(tab):
    tab.open("solve", list="default", board="_a_")
    tab.fill("#solve-shape", "4")
    tab.press("Enter", "Enter")
    tab.says("#solve-prompt", "6 lives left")
    for name in ("language", "listed"):
        tab.page.focus(f"#solve [name={name}]")
        tab.type("x")
    tab.shows("solve", "____")
    tab.says("#solve-prompt", "6 lives left")


def test_the_same_length_again_is_a_new_game_with_no_clue(tab):
    tab.open("solve", list="default", board="___", clue="pets")
    tab.type("e")
    tab.shows("solve", "___", "e")
    tab.fill("#solve-shape", "3")
    tab.shows("solve", "___")
    tab.holds("#solve [name=clue]", "")
    tab.tap("#solve-undo")
    tab.shows("solve", "___", "e")
    tab.holds("#solve [name=clue]", "pets")


def test_no_hit_after_a_loss(tab):
    start(tab, "___", missed="ef", lives="2")
    tab.tap_slot("solve", 1)
    tab.type("c")
    tab.says("#solve-prompt", "The game is over")
    tab.tap_key("solve", "c")
    tab.count("#solve-answers", 0)
    tab.shows("solve", "___", "ef")


def test_wrong_words_count_as_the_engine_counts_them(tab):
    start(tab, "c_t")
    tab.fill("#solve-tried", "cot, COT, cut")
    tab.press("Enter")
    tab.says("#solve-words", "1 word fits")
    tab.says("#solve-left", "4 lives left")


def test_a_letter_typed_while_its_language_is_prepared_stays_itself(tab):
    with tab.held("advise"):
        tab.open("solve", list="default", board="___", language="de")
        tab.says("#solve-keys", "Ä")
        tab.tap_slot("solve", 2)
        tab.type("äö")
        tab.shows("solve", "_ä_", "ö")
    tab.open("solve", WORDS, board="___", listed="true")


def test_an_option_that_cannot_change_in_mid_game_is_named(tab):
    start(tab, "c__", tried="cot")
    tab.says("#solve-words", "fit")
    tab.fill("#solve [name=given]", "4")
    tab.says("#error", "change to “Given letters”")
    tab.retry("Change it back")
    tab.holds("#solve [name=given]", "")
    tab.shows("solve", "c__")


def test_boards_are_read_as_on_the_command_line(tab):
    start(tab, "___")
    tab.fill("#solve-shape", "_ a _ _ e _ (6)")
    tab.shows("solve", "_a__e_")
    tab.says("#solve-words", "garden")


def test_letters_shown_in_one_place_only(tab):
    tab.open("solve", "banana, papaya", board="_a____", listed="true")
    tab.says("#solve-partial-fits", "2 words would fit")
    tab.tap("#solve-use-partial")
    tab.says("#solve-prompt", "A is free")
    tab.tap_key("solve", "a")
    tab.tap_slot("solve", 4)
    tab.tap_slot("solve", 6)
    tab.tap("#solve-done")
    tab.until("location.hash.includes('partial=true&guessed=a')", True)
    tab.says("#solve-words", "2 words fit")


def test_show_all_has_every_word_that_fits(tab, advising):
    tab.open("solve", board="_____", list="default")
    tab.tap("#solve-all")
    found = reprieve.find("_____")
    tab.says("#found-count", f"{found.count:,} words fit")
    rows = "$$('#found .block').flatMap((block) => block.textContent.split('\\n'))"
    tab.until(f"{rows}.length", len(found.words))
    assert len(found.words) > 20_000
    tab.fill("#found [name=contains]", "zeb")
    tab.until(f"{rows}[0].split('\\u2003')[0]", "zebra")
    tab.tap("#found-close")
    tab.shows("solve", "_____")
