"""Play, its review, and a friend's word."""

import json
from urllib.parse import unquote

from page.tab import MARKUP

NEW_GAME = "#play button.primary"


def start(tab, words="otter"):
    tab.open("play", words)
    tab.says("#play-status", "6 lives left")


def lose(tab):
    """On a list whose other words are longer, and have the letters to miss with."""
    tab.open("play", "close, abdfghijkm")
    tab.choose("#play [name=size]", "5")
    tab.shows("play", "_____")
    tab.tap_key("play", "a")
    tab.type("bdfgh")


def test_a_game_and_its_settings_survive(tab):
    start(tab, "otter, abcdefghi")
    tab.tap("#play [value=hard]")
    tab.choose("#play [name=size]", "5")
    tab.shows("play", "_____")
    tab.tap_key("play", "t")
    tab.type("a")
    tab.shows("play", "_tt__", "a")
    tab.visit("explore")
    tab.back("play")
    tab.reload()
    tab.shows("play", "_tt__", "a")
    tab.holds("#play [name=size]", "5")
    tab.holds("#play :checked[name=setter]", "hard")
    tab.type("oer")
    tab.says("#play-review", "Verdict")
    tab.reload()
    tab.says("#play-review", "Verdict")
    assert not tab.sent_to("review")


def test_changes_are_for_the_next_game(tab):
    start(tab, "otter, otters")
    tab.type("t")
    tab.says("#play-status", "T is in the word")
    board = tab.says("#play-board")
    tab.tap("#play [value=cheating]")
    tab.choose("#play [name=size]", "6")
    assert "cheating" not in tab.says("#play-about").lower()
    tab.tap("#play [name=given]")
    tab.press("e", "Enter")
    assert (tab.says("#play-board"), len(tab.sent_to("games"))) == (board, 1)
    tab.tap(NEW_GAME)
    tab.shows("play", "___e__")
    tab.says("#play-about", "Cheating setter", "E given")


def test_typing_guesses_after_a_length_is_chosen(tab):
    start(tab, "cart, otter")
    tab.page.focus("#play [name=size]")
    tab.press("ArrowDown")
    tab.shows("play", "____")
    tab.type("a")
    tab.shows("play", "_a__")


def test_a_doubled_enter_on_new_game_costs_nothing(tab):
    start(tab, "otter, abcde")
    tab.page.focus(NEW_GAME)
    tab.press("Enter", "Enter", "e", "Enter")
    tab.says("#play-status", "6 lives left", "E ")
    assert {one["letter"] for one in tab.sent_to("guesses")} == {"e"}


def test_a_failed_guess_and_a_failed_review_are_made_again(tab):
    with tab.failing("games/*/review"):
        lose(tab)
        tab.says("#error", "does not answer")
    tab.retry()
    tab.says("#play-review", "Verdict")
    tab.tap(NEW_GAME)
    tab.shows("play", "_____")
    with tab.failing("games/*/guesses"):
        tab.type("co")
        tab.says("#error", "does not answer")
        tab.count(".key.waiting", 2)
    tab.reload()
    tab.shows("play", "c_o__")


def test_the_word_is_set_apart_and_the_verdicts_are_explained(tab):
    lose(tab)
    tab.says("#play-status", "You lost. The word was “close”.")
    tab.says("#play-review", "Blunder: it gave up", "from 100.00% to 0.00%")
    tab.says(".review .worst", "100.00% → 0.00%")


def test_the_review_says_that_the_setter_cheated(tab):
    start(tab, "bat, cat, fat, hat, mat, pat, rat, vat")
    tab.tap("#play [value=cheating]")
    tab.tap(NEW_GAME)
    tab.type("tbcfhmp")
    review = tab.says("#play-review", "Verdict")
    assert "bad luck" not in review
    tab.says("#play-review", "The setter cheated", "ties", "can tie", "A miss can be the best")


def test_every_word_of_ones_own_list_is_dealt(tab):
    tab.open("play", list=tab.upload("dick", language="de"))
    tab.shows("play", "____")
    tab.open("play", "ei, donaudampfschiff, apfel")
    sizes = set()
    for _ in range(60):  # Each is missed with a chance of one in 10^10.
        dealt = len(tab.sent_to("games"))
        tab.count("#play [aria-busy=true]", 0)
        sizes.add(tab.value("$$('#play-board .slot').length"))
        if sizes >= {2, 5, 16}:
            break
        tab.tap(NEW_GAME)
        tab.until("sent.filter(([path]) => path.endsWith('games')).length", dealt + 1)
    assert sizes >= {2, 5, 16}


def test_whole_words(tab):
    start(tab, "mr. otter")
    tab.shows("play", "__. _____")
    for word, news in [("otter", "not taken"), ("Mr Stoat", "5 lives left"), ("MR OTTER", "won")]:
        tab.fill("#play-whole input", word)
        tab.press("Enter", "Enter")
        tab.says("#play-status", news)
    tab.says("#play-clue", "mr. stoat")
    tab.says(".review", "MR. STOAT miss", "MR. OTTER hit")


def test_clues_and_categories_stay_text(tab):
    clue = f'=1+1 <b>"swims"</b> {MARKUP}'
    records = [{"word": "otter", "clue": clue, "category": "<i>Hunters</i>"}]
    records += [{"word": "hare", "clue": "runs", "category": "Prey"}]
    tab.open("play", list=tab.upload(json.dumps(records, separators=",:"), name="list.json"))
    tab.choose("#play [name=category]", "<i>Hunters</i>")
    tab.says("#play-clue", "Category: <i>Hunters</i>", f"Clue: {clue}")
    tab.shows("play", "_____")
    tab.visit("explore")
    tab.tap("#list-panel summary")
    tab.says("#list-report", clue, "Prey: 1")
    tab.until("$$('main :is(img, i, dd b b)').length", 0)


def test_other_scripts(tab):
    start(tab, "ёжик")
    tab.count("#play-keys button", 33)
    tab.tap_key("play", "ё")
    tab.shows("play", "ё___")
    tab.type("q")
    tab.says("#play-status", "6 lives left", "no key Q")
    tab.open("play", list=tab.upload("한글", language="ko"))
    tab.tap(NEW_GAME)
    tab.tap_key("play", "ㄴ")
    tab.shows("play", "__ㄴ___")
    tab.open("play", "שלום")
    tab.tap(NEW_GAME)
    tab.until("$('#play-board').dir", "rtl")


def test_a_friends_word_here_and_by_a_link(tab):
    tab.open("play")
    tab.fill("#play [name=given]", "r")
    tab.fill("#friend-form [name=word]", "Zorbé!")
    tab.fill("#friend-form [name=clue]", "<b>made up</b>")
    tab.until("getComputedStyle($('.secret')).webkitTextSecurity", "disc")
    tab.tap("#friend-share")
    tab.count("#friend-link", 1)
    link = tab.value("$('#friend-link').value")
    assert "zorb" not in unquote(link).lower()
    tab.tap("#friend-form button")
    tab.shows("play", "__r__!")
    tab.holds("#friend-form [name=word]", "")
    assert "zorb" not in tab.value("JSON.stringify(sessionStorage) + document.body.innerHTML")

    tab.begin()  # The friend's own tab.
    tab.open("play", puzzle=link.partition("puzzle=")[2])
    tab.says("#play-clue", "Clue: <b>made up</b>")
    tab.type("e")
    tab.reload()
    tab.shows("play", "__r_e!")
    tab.type("zob")
    tab.says("#play-status", "You won. The word was “zorbe!”")
    tab.says("#play-review", "the advisor's estimates")
