"""Play, its review, and a friend's word."""

import json
import re
from urllib.parse import unquote

import pytest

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


def test_typing_on_a_menu_or_a_choice_spends_no_life(tab):
    start(tab, "cart, otter")
    tab.page.focus("#play [name=size]")
    tab.press("ArrowDown")
    tab.shows("play", "____")
    for control in ("[name=picture]", "[value=fair]", "[name=reveal]"):
        tab.page.focus(f"#play {control}")
        tab.type("g")
    tab.tap("#play [value=hard]")  # Whoever taps a choice may type on.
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


def test_each_word_comes_once_as_it_was_written_and_lost_ones_come_back(tab):
    words = {2: "Ei", 4: "Dick", 6: "Straße", 7: "New York"}  # By their letters.
    tab.open("play", list=tab.upload(", ".join(words.values()), language="de"))
    dealt = []
    for turn in range(5):
        tab.says("#play-status", "6 lives left")
        dealt.append(word := words[tab.value("$$('#play-board .slot').length")])
        tab.type("bfghjl" if turn == 1 else word.lower().replace(" ", ""))
        tab.says("#play-status", "lost" if turn == 1 else "won", f"“{word}”")
        if turn == 2:
            tab.reopen()
        tab.tap(NEW_GAME)
    assert (set(dealt[:4]), dealt[4]) == (set(words.values()), dealt[1])


def test_a_hint_costs_a_life_and_the_picture_is_a_choice(tab):
    start(tab)
    gallows = tab.value("$('#play-gallows').innerHTML")
    tab.choose("#play [name=picture]", "flower")
    tab.until("$('#play-gallows').innerHTML === argument", False, gallows)
    spot = tab.middle("#play-hint")
    with tab.pauses_held():
        tab.page.mouse.dblclick(*spot)
        tab.shows("play", "o____")
    tab.says("#play-status", "5 lives left")
    tab.type("ter")
    tab.says("#play-review", "Verdict")


def test_new_game_loses_no_running_game(tab):
    start(tab, "otter, abcdefghi")
    tab.choose("#play [name=size]", "5")
    tab.shows("play", "_____")
    tab.type("ta")
    tab.shows("play", "_tt__", "a")
    tab.press("Enter")
    tab.tap(NEW_GAME)
    tab.shows("play", "_____")
    tab.tap("#play-back")
    tab.shows("play", "_tt__", "a")


def test_what_is_said_of_a_miss_is_true_after_a_double_tap_and_in_a_copied_tab(tab):
    start(tab, "otter, abcdefghi")
    tab.choose("#play [name=size]", "5")
    tab.shows("play", "_____")
    tab.tap_key("play", "a")
    tab.shows("play", "_____", "a")
    tab.page.mouse.click(*tab.middle("#play .key.missed"))
    tab.until("pending", 0)
    tab.says("#play-status", "5 lives left", "A is not in the word")
    route = tab.value("sent.at(-1)[0]").removeprefix("api/")
    tab.behind_the_page(route, '{"letter": "t"}')  # The other tab's hit.
    tab.type("b")
    tab.shows("play", "_tt__", "ab")
    tab.says("#play-status", "4 lives left", "B is not in the word")


def test_a_word_in_two_categories_has_the_clue_of_the_one_that_is_shown(tab):
    text = "[Animals], bat - it flies, [Sport], bat - it hits a ball"
    tab.open("play", text)
    tab.says("#play-clue", "Category: Animals", "it flies")
    tab.choose("#play [name=category]", "Sport")
    tab.says("#play-clue", "Category: Sport", "it hits a ball")
    tab.visit("explore")
    tab.tap("#list-panel summary")
    tab.says("#list-report", "bat (Animals): it flies")
    tab.fill("#explore [name=text]", text.replace(", ", "\n"))
    tab.fill("#explore [name=category]", "Sport")
    tab.tap("#list-form button")
    tab.says("#list-report", "bat (Sport): it hits a ball")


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


def test_a_friends_link_is_never_stale_names_its_language_and_may_be_damaged(tab):
    tab.open("play")
    tab.fill("#friend-form [name=word]", "Bär")
    tab.choose("#friend-form [name=language]", "de")
    tab.tap("#friend-share")
    tab.count("#friend-link", 1)
    tab.fill("#play [name=given]", "r")
    tab.count("#friend-link", 0)
    tab.tap("#friend-share")
    tab.count("#friend-link", 1)
    puzzle = tab.value("$('#friend-link').value").partition("puzzle=")[2]

    tab.begin()
    tab.open("play", puzzle=puzzle[:-4])
    tab.says("#error", "damaged")
    tab.says("#play-status", "6 lives left")
    tab.open("play", puzzle=puzzle)
    tab.shows("play", "__r")
    tab.says("#play-about", "in German")


@pytest.mark.slow_on_site
def test_a_friend_is_told_how_hard_the_word_is_and_offered_others(tab):
    tab.open("play")
    tab.page.fill("#friend-form [name=word]", "jazz")
    assert re.search(r"about \d% of the time", tab.says("#friend-difficulty", "harder than"))
    tab.tap("#friend-offer")
    tab.count("#friend-offers button", 5)
    tab.tap("#friend-offers button")
    tab.holds("#friend-form [name=word]", tab.value("$('#friend-offers button').textContent"))
    tab.says("#friend-difficulty", "A casual player")
