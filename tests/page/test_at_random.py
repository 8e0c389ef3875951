"""Random keys, taps, reloads and Backs, beside a model of what was entered."""

import random

import pytest

SECRET, LETTERS, LIVES = "badger", "abdegxyz", 6
SEED, STEPS = 1, 50


class Solve:
    def __init__(self, tab, dice):
        self.tab, self.dice = tab, dice
        self.history = [("______", "")]

    @property
    def position(self):
        return self.history[-1]

    def _enter(self, board, missed):
        if (board, missed) != self.position:
            self.history.append((board, missed))

    def _miss(self, letter):
        board, missed = self.position
        if letter not in board + missed and "_" in board and len(missed) < LIVES:
            self._enter(board, missed + letter)

    def step(self):
        tab, (board, missed) = self.tab, self.position
        letter, place = self.dice.choice(LETTERS), self.dice.randrange(len(board))
        placed = board[:place] + letter + board[place + 1 :]
        match self.dice.choice(["slot", "slot", "key", "key", "type", "undo", "length"]):
            case "slot":
                tab.tap_slot("solve", place + 1)
                tab.type(letter)
                if letter in missed:
                    tab.page.evaluate("document.activeElement.blur()")
                else:
                    self._enter(placed, missed)
            case "key" if board[place] == "_":
                tab.tap_key("solve", letter)
                tab.tap_slot("solve", place + 1)
                tab.tap("#solve-done")
                self._enter(placed, missed.replace(letter, ""))
            case "key" | "type":
                tab.type(letter)
                self._miss(letter)
            case "undo":
                tab.press("Control+z")
                del self.history[max(len(self.history) - 1, 1) :]
            case "length":
                tab.tap("#solve-longer")
                self._enter("_" * (len(board) + 1), "")


class Play:
    def __init__(self, tab, dice):
        self.tab, self.dice, self.guessed = tab, dice, set()

    @property
    def position(self):
        board = "".join(letter if letter in self.guessed else "_" for letter in SECRET)
        return board, "".join(self.guessed - set(SECRET))

    def step(self):
        letter = self.dice.choice(LETTERS)  # They can neither win nor lose.
        match self.dice.choice(["tap", "tap", "type", "type", "new", "setter"]):
            case "tap":
                self.tab.tap_key("play", letter)
                self.guessed.add(letter)
            case "type":
                self.tab.type(letter)
                self.guessed.add(letter)
            case "new":
                self.tab.tap("#play button.primary")
                self.guessed.clear()
            case "setter":
                self.tab.tap(f"#play [value={self.dice.choice(['fair', 'hard'])}]")


class Think:
    """The answers are true, so that none is doubted."""

    def __init__(self, tab, dice):
        self.tab, self.dice, self.answered = tab, dice, []

    @property
    def position(self):
        return "".join(letter if letter in self.answered else "_" for letter in SECRET), ""

    def step(self):
        if self.answered and (len(self.answered) == 4 or self.dice.random() < 0.3):
            self.tab.tap("#think-undo")
            self.answered.pop()
            return
        self.tab.says("#think-question", "Where is")
        letter = self.tab.says("#think-question strong").lower()
        self.tab.tap_slot("think", SECRET.index(letter) + 1)
        self.tab.tap("#think-answer")
        self.answered.append(letter)


@pytest.mark.slow_on_site
def test_the_page_shows_what_was_entered(tab):
    dice = random.Random(SEED + tab.is_chromium)
    views = {"solve": Solve(tab, dice), "play": Play(tab, dice), "think": Think(tab, dice)}
    tab.open("think", SECRET)
    tab.tap("#think [name=listed]")
    tab.open("solve", board="______", listed="true")
    trail = ["think", "solve"]
    for _ in range(STEPS):
        move = dice.random()
        if move < 0.1:
            tab.reload()
        elif move < 0.2 and len(trail) > 1:
            trail.pop()
            tab.back(trail[-1])
        elif move < 0.35:
            trail.append(dice.choice([view for view in views if view != trail[-1]]))
            tab.visit(trail[-1])
        else:
            views[trail[-1]].step()
            if dice.random() < 0.3:  # What follows may then overtake the request.
                continue
        tab.shows(trail[-1], *views[trail[-1]].position)
    for view, model in views.items():
        tab.open(view)
        tab.shows(view, *model.position)
    tab.says("#list-name", "your list")
