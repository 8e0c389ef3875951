"""Every view on small screens, under axe, and by keyboard alone."""

import pytest
from conftest import needs_module

PHONES = [(360, 640), (320, 568)]
WORDS = "bat, cat, fat, hat, mat, pat, rat, sat, vat, internationalization"

_CLIPPED = """$$("header *, main *").filter((node) => {
  const box = node.getBoundingClientRect();
  if (!node.checkVisibility() || !box.width) return false;
  if (node.closest(".roomy, .unseen, svg, select")) return false;
  const hides = !node.matches("input, textarea") && node.scrollWidth > node.clientWidth + 1;
  return box.left < 0 || box.right > innerWidth || (hides && node.clientWidth > 0);
}).map((node) => node.cloneNode().outerHTML)"""
_OFF_SCREEN = """(scrollTo(0, 0), argument.filter((selector) =>
  $$(selector).at(-1).getBoundingClientRect().bottom > innerHeight))"""


def fits_phones(tab, *together):
    for size in PHONES:
        tab.resize(*size)
        tab.until(_OFF_SCREEN, [], together)
        tab.until(_CLIPPED, [])


def passes_axe(tab):
    needs_module("axe_playwright_python")
    from axe_playwright_python.base import AXE_SCRIPT

    tab.count("[aria-busy=true]", 0)
    tab.until("document.getAnimations().length", 0)
    run = "axe.run({resultTypes: ['violations']}).then((all) => JSON.stringify(all.violations"
    run += ".map(({id, impact, nodes}) => [id, impact, nodes.map((node) => node.html)])))"
    # Its own long timers are limits, which must not be cut short.
    assert tab.page.evaluate(f"window.setTimeout = realTimeout; {AXE_SCRIPT}; {run}") == "[]"


def test_solve(tab):
    tab.open("solve", board="_e___ __ ___ _____", missed="st")
    tab.says("#solve-verdict", "to win")
    fits_phones(tab, "#solve-verdict", "#solve-board", "#solve-keys button")
    tab.tap(".key.suggested")
    fits_phones(tab, "#solve-verdict", "#solve-miss", "#solve-keys button")
    passes_axe(tab)
    tab.open("solve", "ёжик, ёлка", board="ё___", listed="true")
    tab.says("#solve-values", "Chance to win")
    fits_phones(tab, "#solve-verdict", "#solve-board", "#solve-keys button")


@pytest.mark.parametrize("size", [16, 28])
def test_a_long_word_is_one_word_with_slots_that_a_finger_can_hit(tab, size):
    tab.resize(*PHONES[-1])
    tab.open("solve", WORDS, board="_" * size, listed="true")
    tab.count("#solve-board .slot", size)
    lines = tab.value("new Set($$('#solve-board .slot').map((slot) => slot.offsetTop)).size")
    marks = "$$('.word').filter((n) => getComputedStyle(n, '::after').content.includes('↩')).length"
    assert (lines, tab.value(marks)) == ((3, 2) if size == 16 else (4, 3))
    assert tab.value("Math.min(...$$('#solve-board .slot').map((n) => n.offsetWidth))") >= 24
    tab.until(_CLIPPED, [])


def test_play(tab):
    tab.open("play", WORDS)
    tab.choose("#play [name=size]", "20")
    tab.count("#play-board .slot", 20)
    fits_phones(tab, "#play-status", "#play-board", "#play-keys button")
    tab.tap_key("play", "b")
    tab.type("cfhmps")
    tab.says("#play-review", "Verdict")
    fits_phones(tab, "#play-status", "#play-to-review")
    tab.tap("#play-to-review")
    tab.until("$('.review .worst').getBoundingClientRect().bottom < innerHeight", True)
    passes_axe(tab)


def test_think(tab):
    tab.open("think", WORDS)
    tab.tap("#think-answer")
    tab.says("#think-status", "5 lives left")
    fits_phones(tab, "#think-question", "#think-board", "#think-answer", "#think-status")
    passes_axe(tab)
    tab.fill("#think [name=shape]", "14")
    tab.press("Enter")
    tab.count("#think-board .slot", 14)
    assert tab.value("Math.min(...$$('#think-board .slot').map((n) => n.offsetWidth))") >= 24


def test_explore(tab):
    tab.open("explore", WORDS)
    tab.tap("#explore-run")
    tab.says("#explore-tree", "guess")
    tab.tap("#explore-chart summary")
    for _ in range(6):
        opened = tab.value("$$('#explore-tree summary').length")
        tab.tap("#explore-tree details:not([open]) > summary")
        tab.until(f"$$('#explore-tree summary').length > {opened}", True)
    fits_phones(tab)
    passes_axe(tab)


def test_by_keyboard_alone(tab):
    def use(selector, *keys, by="Tab"):
        tab.tab_to(selector, by)
        tab.press(*keys)

    def visit(view):
        use(f"nav [data-view={view}]", "Enter", by="Shift+Tab")
        tab.shows_view(view)

    tab.open("explore")
    use("#list-panel summary", "Enter")
    use("textarea", "a", "b", "Enter", "a", "c")
    use("#explore-run", "Enter")
    use("#explore-tree summary")
    tab.says("#explore-tree", "wins 2 of 2")

    visit("think")
    use("#think [name=shape]", "2")
    use("#think [name=listed]", "Space")
    tab.says("#think-status", "2 words fit")
    tab.says("#think-question", "Where is A?")
    use("#think-board [aria-label='Place 1']", "Space", by="Shift+Tab")
    tab.count("#think-answer[aria-disabled=false]", 1)
    use("#think-answer", "Enter")
    tab.count("#think-answers .found", 1)

    visit("play")
    use("#play-keys button", "Enter", "ArrowRight", "Space", "c")
    tab.says("#play-status", "You won")

    visit("solve")
    use("#solve-shape", "3")
    use("#solve-board input", "c", "ArrowRight", "ArrowRight", "t", "x")
    use("#solve-keys button", "ArrowRight", "Enter")
    use("#solve-miss", "Enter", by="Shift+Tab")
    tab.shows("solve", "c_t", "xy")
