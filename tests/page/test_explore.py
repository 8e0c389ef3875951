"""Explore, and one's own list."""

import json
import os
import re
from pathlib import Path

from conftest import shared_file

import reprieve
from page.tab import MARKUP
from reprieve.service import quotas

USE, SOLVE = "#list-form button", "#explore-run"
CHART_HEIGHT = "Math.round($('#explore-chart svg').getBoundingClientRect().height)"
PICTURE = Path(__file__).parents[2] / "docs/page.png"
RHYMES = "bat,97\ncat,1\nhat,1\nmat,1"


def field(name):
    return f"#explore [name={name}]"


def paste(tab, text):
    tab.open("explore")
    tab.tap("#list-panel summary")
    tab.fill(field("text"), text)


def use(tab, text, words):
    paste(tab, text)
    tab.tap(USE)
    tab.says("#list-name", f"your list, {words} word")


def solve(tab, *texts):
    tab.tap(SOLVE)
    tab.says("#explore-status", "Every length is proved")
    return tab.says("#explore-tree", *texts)


def test_ones_own_list_survives_back(tab):
    tab.open("solve", board="c_t", listed="true")
    tab.visit("explore")
    tab.tap("#list-panel summary")
    tab.fill(field("text"), "cat\ncot")
    tab.tap(USE)
    tab.says("#list-name", "your list")
    tab.back("solve")
    tab.says("#solve-words", "2 words fit")
    tab.says("#list-name", "your list")


def test_ones_own_list_survives_the_footer_and_a_reload(tab):
    tab.open("play", "cat, cot")
    tab.tap("#list-name")
    tab.shows_view("explore")
    tab.reload()
    tab.says("#list-name", "your list")
    tab.tap("#list-panel summary")
    tab.tap("#list-reset")
    tab.reload()
    tab.says("#list-name", "english")


def test_what_the_server_dropped_is_made_again(tab):
    use(tab, "abc\nabd\naef\negh", 4)
    solve(tab, "wins 4 of 4")
    for size in range(quotas.STORED_LISTS):
        other = tab.upload("z" * (size + 1))
    for _ in range(quotas.STORED_STRATEGIES):
        tab.behind_the_page("strategies", json.dumps({"list": other}))
    tab.reopen()
    tab.says("#explore-tree", "wins 4 of 4")
    assert reprieve.verify(tab.download("#explore-download")).results[0].words == 4
    assert not tab.sent_to("strategies")


def test_a_corrected_file_is_sent_again(tab, tmp_path):
    (path := tmp_path / "words.txt").write_text("cat\n")
    paste(tab, "")
    tab.page.set_input_files(field("file"), path)
    tab.tap(USE)
    tab.says("#list-name", "words.txt, 1 word")
    path.write_text("cat\ndog\n")
    os.utime(path, (2e9, 2e9))
    tab.tap(USE)
    if tab.is_chromium:  # It refuses to read the file again.
        tab.says("#error", "words.txt has changed", "Choose it again")
        tab.page.set_input_files(field("file"), path)
        tab.tap(USE)
    tab.says("#list-name", "words.txt, 2 words")


def test_a_double_tap_on_use_this_list(tab):
    paste(tab, "cat\ncot")
    spot = tab.middle(USE)
    tab.page.mouse.click(*spot)
    tab.says("#list-name", "your list")
    tab.page.mouse.click(*spot)
    tab.says("#list-name", "your list")


def test_a_double_tap_on_solve_and_then_cancel(tab):
    tab.open("explore")
    with tab.held("strategies"):
        spot = tab.middle(SOLVE)
        tab.page.mouse.click(*spot)
        tab.says("#explore-status", "Starting")
        tab.page.mouse.click(*spot)
        tab.says("#explore-status", "Starting")
        assert len(tab.sent_to("strategies")) == 1
        tab.tap("#explore-cancel")
        tab.says("#explore-status", "Stopped after 0 of")


def test_solving_takes_words_just_pasted(tab):
    paste(tab, "abc\nabd\naef\negh")
    tab.tap(SOLVE)
    tab.says("#list-name", "your list, 4 words")
    tab.says("#explore-tree", "wins 4 of 4")


def test_a_reload_keeps_the_solve(tab):
    tab.open("explore", "abc, abd, aef, egh")
    tab.fill(field("lives"), "1")
    solve(tab, "wins 2 of 4")
    height = tab.value(CHART_HEIGHT)
    tab.reload()
    tab.says("#explore-tree", "wins 2 of 4")
    tab.count(".chart .best", 1)
    tab.says("#explore-hardest", "lost")
    assert tab.value(CHART_HEIGHT) == height < 400


def test_a_refused_solve_leaves_the_last_results(tab):
    tab.open("explore", "abc, abd, aef, egh")
    solve(tab, "wins 4 of 4")
    tab.fill(field("given"), "4")
    tab.tap(SOLVE)
    tab.says("#error", "4")
    tab.says("#explore-tree", "wins 4 of 4")
    tab.count(".chart .best", 1)
    tab.reload()
    tab.says("#explore-tree", "wins 4 of 4")


def test_a_picture_given_as_a_list_is_named_and_loses_nothing(tab):
    paste(tab, "abc\nabd")
    tab.page.set_input_files(field("file"), PICTURE)
    tab.tap(USE)
    assert "ncoding" not in tab.says("#error", "a picture")
    tab.holds(field("text"), "abc\nabd")
    solve(tab, "wins 2 of 2")


def test_results_say_what_they_are_of(tab):
    tab.open("explore", list=tab.upload(RHYMES, weighted=True, name="rhymes.csv"))
    tab.fill(field("lives"), "1")
    solve(tab, "wins 1 of 4")
    tab.fill(field("lives"), "9")
    tab.says("#explore-chart h2", "Weighted", "rhymes.csv", "most wins with 1 life")
    tab.says("#explore-tree", "wins 1 of 4 words, 97.0% by weight")
    tab.says("#explore-status", "from before")


def test_trees_show_the_cost_that_was_solved_for(tab):
    tab.open("explore", list=tab.upload(RHYMES, weighted=True))
    tab.fill(field("lives"), "1")
    tab.choose(field("objective"), "misses")
    assert not re.search("wins|✓", solve(tab, "guess"))
    tab.says("#explore-tree", "4 words, 0.06 misses on weighted average")
    tab.choose(field("objective"), "worst-case")
    tab.fill(field("given"), "atb")
    assert not re.search("wins|✓", solve(tab, "3 words, at most 2 misses"))
    assert "lost" not in tab.says("#explore-hardest", "mat")


def test_a_list_is_reported_and_its_options_stay_its_own(tab):
    paste(tab, f"mot,n\nCafé,3\nthé,1\n{MARKUP},2")
    tab.choose(field("language"), "fr")
    tab.fill(field("column"), "mot")
    tab.choose(field("weighted"), "true")
    tab.tap(USE)
    tab.says("#list-report", "UTF-8", "column 'mot'", "a c e f h t (6 letters)", "Café", MARKUP)
    tab.count("main img", 0)
    tab.fill(field("text"), "cat\ndog\nemu")
    tab.tap(USE)
    tab.says("#list-name", "3 words")
    tab.holds(field("column"), "")


def test_a_refusal_names_the_field(tab):
    paste(tab, "cat\ndog")
    tab.fill(field("category"), "birds")
    tab.tap(USE)
    assert "`" not in tab.says("#error", "“Categories”")
    tab.fill(field("category"), "")
    tab.retry()
    tab.says("#list-name", "2 words")


def test_a_note_names_the_field(tab, tmp_path):
    (path := tmp_path / "words.txt").write_bytes("café,2\nthé,1".encode("cp1252") + b"\n")
    paste(tab, "")
    tab.page.set_input_files(field("file"), path)
    tab.tap(USE)
    assert "`" not in tab.says("#list-report", "“Encoding”", "“Counts”")


def test_rows_of_words_are_split_by_the_field_that_is_named(tab):
    paste(tab, "cat dog emu owl\nbat rat eel yak")
    tab.tap(USE)
    tab.says("#explore, #error", "“Layout”")
    tab.choose(field("layout"), "spaces")
    tab.tap(USE)
    tab.says("#list-name", "8 words")


def test_roles_are_changed_and_seen_before_the_list_is_replaced(tab):
    paste(tab, "Deutsch;English\nHund;dog\nKatze;cat\nStraße;street")
    before = tab.says("#list-name", "word")
    tab.tap(USE)
    tab.says("#error", "gives 'Hund'")
    tab.says("#list-draft", "Straße: street")
    tab.choose("#list-draft th:nth-child(2) select", "word")
    tab.says("#list-draft", "street: Straße")
    assert tab.says("#list-name", "word") == before
    tab.tap("#draft-use")
    tab.says("#list-name", "3 words")
    tab.choose("#list-roles th:nth-child(1) select", "ignored")
    assert "street:" not in tab.says("#list-draft", "That gives 3 words")
    tab.tap("#draft-leave")
    tab.says("#list-report", "street: Straße")


def test_a_workbook(tab):
    paste(tab, "")
    tab.page.set_input_files(field("file"), shared_file("more-word-lists/sheet.xlsx"))
    tab.tap(USE)
    tab.says("#list-report", "sheet.xlsx, ", "otter", "“Spelling, week 3” on line 1")


def test_a_strategy_prints_whole_and_without_controls(tab):
    words = [f"{letter}at" for letter in "bcfhmprsv"]
    tab.open("explore", ", ".join(words))
    tab.choose(field("objective"), "misses")
    solve(tab, "9 words")
    tab.page.evaluate("() => { window.print = () => (window.printed = true); }")
    tab.tap("#explore-print")
    tab.until("window.printed", True)
    assert sorted(re.findall(r"(?:only|completes) (\w+)", tab.says("#explore-tree"))) == words
    if tab.is_chromium:  # BiDi cannot switch to the styles for paper.
        tab.page.emulate_media(media="print")
        try:
            tab.count("button, input, select, nav", 0)
            tab.count("#explore-hardest li", 9)
            assert tab.value(CHART_HEIGHT) < 400
            tab.until("$('#explore-tree').scrollHeight - $('#explore-tree').clientHeight", 0)
        finally:
            tab.page.emulate_media(media="null")


def test_offensive_words_are_hidden(tab):
    use(tab, "duck\nfuck\nluck\nshit", 4)
    tab.says("#list-report", "Setters will deal fuck, shit")
    solve(tab, "wins 4 of 4", "2 offensive words are hidden")
    tab.says("#explore-hidden", "2 offensive words are hidden")
    assert not re.search(
        "(?i)fuck|shit", tab.value("document.getElementById('explore-done').textContent")
    )


def test_options_alone_are_for_the_servers_list(tab):
    paste(tab, "")
    tab.fill(field("exclude"), "offensive")
    tab.tap(USE)
    tab.says("#list-name", f"english, {len(reprieve.load_words(exclude='offensive')):,} words")
