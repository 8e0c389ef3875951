"""The checker of certificates trusts nothing: it is judged by a twin, and by brute force."""

import io
import random
import re
import shutil
import subprocess
from pathlib import Path

import certificate_twin as twin
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from judge import brute_force, objectives, weighted_words

import reprieve
from reprieve import _checker

SOURCE = Path(__file__).parents[2] / "core/checker/check_certificate.cpp"
OPENING = b"reprieve-certificate 1\n"
RECALL, PARTITION, EVERY_LETTER, KEPT = 1, 2, 3, 4
FIVE = dict.fromkeys(["bad", "bar", "bat", "rug", "run"], 1)
A, B, D, G, N, R, T, U = range(8)


def check(data, weights, milliseconds=60_000, memory=1 << 30):
    text = "".join(f"{word}\t{weight}\n" for word, weight in weights.items()).encode()
    return _checker.check(io.BytesIO(data).read, lambda *game: text, milliseconds, memory)


def packed(numbers):
    data = bytearray()
    for number in numbers:
        while number >= 128:
            data.append(number % 128 + 128)
            number //= 128
        data.append(number)
    return bytes(data)


def made(weights, numbers, bound, lives=2, objective="wins", first=""):
    """A certificate of one statement, from the blank board."""
    board = "_" * len(next(iter(weights)))
    fields = objective, lives, board, "", "", first, len(weights), twin.fnv(weights), bound
    return OPENING + "\t".join(map(str, fields)).encode() + b"\n" + packed(numbers) + b"end\n"


def numbers_of(data):
    proof = data.split(b"\n", 2)[2].removesuffix(b"end\n")
    pieces = re.findall(rb"[\x80-\xff]*[\x00-\x7f]", proof)
    return [sum(byte % 128 << 7 * at for at, byte in enumerate(piece)) for piece in pieces]


def accepts(checker, *args):
    try:
        return bool(checker(*args))
    except (twin.RefusalError, _checker.RefusalError):
        return False


@pytest.fixture(scope="module")
def certified(tmp_path_factory):
    path = tmp_path_factory.mktemp("checker") / "proof"

    def solve(words, **options):
        return reprieve.solve(words, certificate=path, cache=False, **options), path.read_bytes()

    return solve


# The example of the docs: a free guess of a leaves `bad bar bat`, which lose a word.
VALID = [8 + PARTITION, A, 8 + EVERY_LETTER, 0]


def test_the_example_holds():
    assert check(made(FIVE, VALID, 1), FIVE) == twin.check(made(FIVE, VALID, 1), FIVE) == [1]


@pytest.mark.parametrize(
    ("numbers", "bound", "reason"),
    [
        (VALID, 2, "does not reach the bound"),
        ([16 + PARTITION, A, 8 + EVERY_LETTER, 0], 2, "claim of 2 for 5 words.*come to less.*'a'"),
        ([16 + PARTITION, A, 16 + EVERY_LETTER, 0], 2, "3 words .first 'bad', lives 2.*rules out"),
        # The letter a costs 2, but r, which costs 1, is left out.
        ([16 + EVERY_LETTER, 2 + A, 11, 0, 11, 0, 0], 2, "nothing rules out the letter 'r'"),
        ([16 + EVERY_LETTER, 2 + R, 11, 0, 0], 2, "come to less for the letter 'r'"),
        ([8 + KEPT + PARTITION, A, 4 + RECALL], 1, "a claim not yet proved"),  # On itself.
        ([RECALL], 1, "a claim not yet proved"),
        ([8 + EVERY_LETTER, 2 + A, 15, 0, 4 + RECALL], 1, "about another position"),
        ([8 + EVERY_LETTER, 1, 15, 2 + A, 0, 2 + A], 1, "a letter twice"),
        ([8 + PARTITION, A, 8 + PARTITION, B], 1, "does not split"),
        ([8 + PARTITION, 64], 1, "does not split"),
        ([8], 1, "no known kind"),
        ([1 << 63], 1, "too large"),
        ([(1 << 63) - 1, 0], 1, "does not follow"),
    ],
)
def test_a_flawed_proof_is_refused(numbers, bound, reason):
    data = made(FIVE, numbers, bound)
    with pytest.raises(_checker.RefusalError, match=reason):
        check(data, FIVE)
    assert not accepts(twin.check, data, FIVE)


def test_a_claim_serves_only_its_own_words():
    # Both groups of a are split by b and c, but only the first loses 5.
    words = {"ab": 5, "ac": 5, "ba": 1, "ca": 1}
    start = [A, 40 + KEPT + EVERY_LETTER, 0]
    assert check(made(words, [48 + PARTITION, *start, 8 + EVERY_LETTER, 0], 6, 1), words) == [6]
    with pytest.raises(_checker.RefusalError, match="another position"):
        check(made(words, [80 + PARTITION, *start, 4 + RECALL], 10, 1), words)


def test_a_claim_serves_only_its_own_lives():
    # With one life `bad bar bat` lose 2, and that is recalled for two lives.
    words = dict.fromkeys(["bad", "bar", "bat"], 1)
    proof = [8 + EVERY_LETTER, 1, 16 + KEPT + EVERY_LETTER, 0, 0]
    assert check(made(words, proof, 1), words) == [1]
    words |= {"ban": 1, "bag": 1, "bam": 1}
    pair = [2 + 2, 16 + KEPT + EVERY_LETTER, 0]  # The miss of d, with two lives left.
    with pytest.raises(_checker.RefusalError, match="another position"):
        check(made(words, [19, 1, 19, *pair, 0, 2 + 2, 4 + RECALL, 0], 2, lives=3), words)


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (lambda data: data + b"\0" * (1 << 20), "goes on after its end"),
        (lambda data: OPENING + b"end\n", "states nothing"),
        (lambda data: OPENING + b"x" * (1 << 20), "line is too long"),
        (lambda data: data.replace(b"wins\t2", b"wins\t0"), "lives do not suit"),
        (lambda data: data.replace(b"wins\t2", b"wins\t-2"), "not a whole number"),
        (lambda data: data.replace(b"wins\t2", b"wins\t" + b"9" * 19), "not a whole number"),
        (lambda data: data.replace(b"wins\t2", b"wins\t" + b"9" * 18), "does not reach"),
        (lambda data: data.replace(b"wins", b"draws"), "objective is unknown"),
        (lambda data: data.replace(b"wins", b"wins\t"), "nine fields"),
        (lambda data: data.replace(b"___", b"_\x1b_"), "not printable"),
        (lambda data: data.replace(b"___", b"_\xc1\xa1_"), "not printable"),
        (lambda data: data.replace(b"___", b"_" * 65), "64 blanks"),
        (lambda data: data.replace(b"___\t\t\t", b"___\tz\t\tz"), "not one new letter"),
        (lambda data: data.replace(b"___", b"_a_"), "another word list"),
    ],
)
def test_a_flawed_file_is_refused(change, reason):
    with pytest.raises(_checker.RefusalError, match=reason):
        check(change(made(FIVE, VALID, 1)), FIVE)


@pytest.mark.parametrize("other", [{"ban": 1}, {"bad": 2}])
def test_another_list_is_refused(other):
    with pytest.raises(_checker.RefusalError, match="another word list, or for other weights"):
        check(made(FIVE, VALID, 1), FIVE | other)


def test_weights_that_could_overflow_are_refused():
    heavy = FIVE | {"bad": 1 << 53}
    with pytest.raises(_checker.RefusalError, match=r"more than 2\^53"):
        check(made(heavy, VALID, 1), heavy)


def test_every_cut_is_refused(certified):
    _, data = certified(FIVE, objective="misses")
    for size in range(len(data)):
        with pytest.raises((_checker.RefusalError, _checker.UnreadableError), match=r"cut|not a"):
            check(data[:size], FIVE)


def test_time_and_memory_are_capped(certified, enable):
    words = enable.weighted(3)
    _, data = certified(words)
    assert check(data, words, memory=2 << 20) == [651]
    with pytest.raises(_checker.RefusalError, match="more time"):
        check(data, words, milliseconds=0)
    # There is room for the words, but not for all the claims that are kept.
    with pytest.raises(_checker.RefusalError, match=r"byte \d{4,}: .*more memory"):
        check(data, words, memory=len(words) * (128 + 32 * 26) + 20_000)


def mutated(numbers, dice):
    numbers = list(numbers)
    for _ in range(dice.choice([1, 1, 2, 4])):
        at = dice.randrange(len(numbers) + 1)
        old = numbers[at : at + 1]
        numbers[at : at + 1] = dice.choice(
            [
                [number + 8 for number in old],  # A claim of one more.
                [number + 8 for number in old],
                [number ^ dice.choice([1, 2, 4]) for number in old],
                [dice.randrange(40)],
                [dice.randrange(40), *old],
                [],
            ]
        )
    return numbers


@settings(max_examples=500)
@given(weighted_words(16, 7), objectives, st.integers(1, 4))
def test_changed_certificates_never_claim_too_much(certified, weights, objective, lives):
    dice = random.Random(repr((weights, objective, lives)))
    if not any(weights.values()):
        return
    first = dice.choice(["", "", "a", "z"])
    least = brute_force(weights, objective, lives, first)
    found, data = certified(weights, objective=objective, lives=lives, first=first or None)
    kind = "misses" if objective == "misses" else "wins"
    sound = set()

    def judge(words, left, bound):
        if (claim := (*words, left, bound)) not in sound:
            assert bound <= brute_force(words, kind, left)
            sound.add(claim)

    assert check(data, weights) == twin.check(data, weights, judge) == [least] == [found.cost]
    for _ in range(25 if least else 0):
        numbers, bound = mutated(numbers_of(data), dice), least + dice.randrange(2)
        if bound > least and numbers and objective != "worst-case":
            numbers[0] += 8
        changed = made(weights, numbers, bound, lives * (objective == "wins"), objective, first)
        holds = accepts(check, changed, weights)
        assert holds == accepts(twin.check, changed, weights, judge)
        assert not holds or bound <= least


@pytest.mark.parametrize(("objective", "lives"), [("wins", 3), ("misses", 0)])
def test_the_twin_agrees_where_claims_are_recalled(certified, enable, objective, lives):
    weights, dice = enable.weighted(2), random.Random(0)
    weights = {word: dice.randint(1, 3) for word in dice.sample(sorted(weights), 24)}
    found, data = certified(weights, objective=objective, lives=lives or 1)
    verdicts = []
    for _ in range(150):
        changed = made(weights, mutated(numbers_of(data), dice), found.cost, lives, objective)
        verdicts.append(accepts(check, changed, weights))
        assert verdicts[-1] == accepts(twin.check, changed, weights)
    assert twin.check(data, weights) == [found.cost]
    assert set(verdicts) == {False, True}


@pytest.mark.slow
def test_it_builds_and_runs_alone(certified, tmp_path):
    source = shutil.copy(SOURCE, tmp_path)
    program, listed, proof = tmp_path / "check", tmp_path / "words", tmp_path / "proof"
    strict = "-std=c++11", "-Wall", "-Wextra", "-Wpedantic", "-Werror"
    subprocess.run(["c++", *strict, source, "-o", program], check=True)

    def run(*args):
        done = subprocess.run([program, *args], capture_output=True, encoding="utf-8")
        return done.returncode, done.stdout + done.stderr

    weights = {"für": 2, "fur": 1, "far": 3, "f-r": 1, "for": 1, "at": 1}
    proof.write_bytes(certified(weights, length=3, lives=2)[1])
    listed.write_bytes("\ufefffür\t2\r\nfur\r\n\r\nfar\t3\r\nf-r\r\nat\r\nfor".encode())
    assert run(listed, proof) == (
        0,
        "wins, board ___, lives left 2, words 4: no strategy costs less than 2\n"
        "wins, board _-_, lives left 2, words 1: no strategy costs less than 0\n",
    )
    assert run(listed, proof, "0")[0] == run(listed, proof, "10", "0")[0] == 1
    assert run(listed, listed) == (2, "it is not a certificate\n")
    assert run(listed, tmp_path / "absent")[0] == run(listed)[0] == run(listed, proof, "x")[0] == 2
    listed.write_text("far\nfor\n")
    assert run(listed, proof)[0] == 1
    listed.write_text("far\nfar\n")
    assert run(listed, proof) == (2, "line 2 of the word list: it repeats a word\n")
