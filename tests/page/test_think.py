"""Think of a word."""

ANSWER = "#think-answer"


def start(tab, words="badger"):
    """With one word to find, the letters are asked about in alphabetical order."""
    tab.open("think", words)
    tab.tap("#think [name=listed]")
    tab.says("#think-status", "1 word fits")


def answer(tab, letter, *places):
    tab.says("#think-question", f"Where is {letter.upper()}?")
    for place in places:
        tab.tap_slot("think", place)
    tab.tap(ANSWER)


def test_a_game_and_its_settings_survive(tab):
    start(tab)
    answer(tab, "a", 2)
    tab.says("#think-question", "Where is B?")
    tab.tap_slot("think", 1)
    tab.visit("play")
    tab.back("think")
    tab.reload()
    tab.shows("think", "ba____")
    tab.says("#think-status", "1 word fits")
    tab.says(ANSWER, "That is every B")


def test_a_failed_request_is_made_again(tab):
    start(tab)
    with tab.failing("think"):
        answer(tab, "a", 2)
        tab.says("#error", "does not answer")
        tab.until("$('#think-status').textContent", "")
    tab.retry()
    tab.says("#think-question", "Where is B?")


def test_a_double_tap_answers_one_question(tab):
    start(tab)
    tab.tap_slot("think", 2)
    spot = tab.middle(ANSWER)
    with tab.pauses_held():
        tab.page.mouse.click(*spot)
        tab.says("#think-question", "Where is B?")
        tab.page.mouse.click(*spot)
        tab.press("Enter")
    assert [len(one["answers"]) for one in tab.sent_to("think")][-2:] == [0, 1]
    answer(tab, "b", 1)
    tab.shows("think", "ba____")


def test_a_slip_is_doubted_and_changed_without_undoing_the_rest(tab):
    start(tab)
    answer(tab, "a")
    tab.says("#think-doubts", "answer about A, it could be badger")
    tab.tap("#think-doubts button + button")
    tab.says("#think-question", "Where is")
    letter = tab.says("#think-question strong").lower()
    answer(tab, letter, "badger".index(letter) + 1)
    tab.tap("#think-answers button")
    answer(tab, "a", 2)
    tab.says("#think-status", "6 lives left", "1 word fits")
    tab.shows("think", "".join(mark if mark in f"a{letter}" else "_" for mark in "badger"))
    tab.tap("#think-undo")
    tab.says("#think-status", "5 lives left")


def test_a_title_with_given_letters(tab):
    tab.open("think", "i see!")
    tab.tap("#think [name=listed]")
    tab.fill("#think [name=shape]", "_ ___!")
    tab.fill("#think [name=given]", "ae")
    tab.says("#think-status", "This letter is given")
    answer(tab, "a")
    answer(tab, "e", 4, 5)
    tab.says("#think-status", "6 lives left", "1 word fits")
    answer(tab, "i", 1)
    answer(tab, "s", 3)
    tab.says("#think-question", "Your word is “i see!”.")


def test_a_clue_joins_the_game_and_a_bad_length_leaves_it_alone(tab):
    tab.open("think")
    tab.says("#think-status", "My chance to win is about")
    tab.tap(ANSWER)
    tab.says("#think-status", "5 lives left")
    tab.fill("#think [name=shape]", "abc")
    tab.press("Enter")
    tab.says("#error", "Give the number of letters")
    before = tab.says("#think-words", "likeliest")
    with tab.pauses_held():
        tab.fill("#think [name=clue]", "countries")
    tab.until("$('#think-words').textContent === argument", False, before)
    tab.says("#think-status", "5 lives left")
    tab.until("document.activeElement.name", "clue")


def test_after_a_loss_a_hit_can_be_changed_and_undo_takes_back_that_change(tab):
    start(tab)
    tab.fill("#think [name=lives]", "1")
    tab.says("#think-status", "1 life left")
    answer(tab, "a", 2)
    answer(tab, "b", 1)
    answer(tab, "d")
    tab.says("#think-status", "0 lives left")
    tab.tap("#think-answers .found")
    answer(tab, "a", 2, 3)  # It moves on by a place.
    tab.shows("think", "b_a___", "d")
    tab.tap("#think-undo")
    tab.shows("think", "ba____", "d")


def test_a_new_game_takes_no_clue_along_and_can_be_undone(tab):
    tab.open("think")
    with tab.pauses_held():
        tab.fill("#think [name=clue]", "countries")
    tab.says("#think-status", "My chance to win is about")
    tab.tap(ANSWER)
    tab.says("#think-status", "5 lives left")
    tab.fill("#think [name=shape]", "6")
    tab.press("Enter")
    tab.says("#think-status", "6 lives left")
    tab.holds("#think [name=clue]", "")
    tab.tap("#think-undo")
    tab.says("#think-status", "5 lives left")
    tab.holds("#think [name=clue]", "countries")
