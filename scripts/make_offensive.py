"""Make the list behind `--exclude offensive` from the package better-profanity.

    uv run --with better-profanity==0.7.0 python scripts/make_offensive.py

It takes the package's words and their regular inflections, less those whose usual meaning is
harmless. That choice is model-labelled.
"""

import re
from importlib.metadata import distribution
from pathlib import Path

DATA = Path(__file__).resolve().parent.parent / "src/reprieve/words/data"

# Left out with all their inflections.
HARMLESS = """
    areole bondage cowgirl cowgirls cummer dogging doofus dopey drunk dummy enlargement erect facial
    fagot fagots fat fingering fisted flange gae gay gays gey god hebe hemp hoar hoer homey hooch
    hookah hootch hooter hump humped humping inbred jerk jerked junky kill knob lech lesbians loin
    loins lube lust lusting lusty mams maxi menses menstruate menstruation murder naked napalm nappy
    niggle nimrod ninny opiate opium oral orally organ ovary ovum paddy pastie pasty pawn penetrate
    penetration peyote playboy pollock pot potty prig prude punky racy rectus revue rimming ritard
    rum rump sandbar scantily screw screwed screwing seaman seamen slave slope snatch sniper snuff
    souse soused steamy stoned strip stroke stupid suck sucked sucking tawdry teat testee throating
    thrust thug tinkle titi toots tramp transsexual trashy ugly undies unwed uterus vixen vodka
    vomit vulgar wad wedgie weed weirdo whiz willies womb woody
"""
# Other words that only look like inflections of the rest.
LOOKALIKES = """
    bustier chinked chinking cocked cocking craps crotched damning dinked dinking donged donging
    dyked dyking helled helling len lens muffed muffing pooped pricked pricking retarding teste
    tested testing willied willying
"""


def inflections(word: str) -> set[str]:
    if re.search("[^aeiou]y$", word):
        return {word, word + "ing", *(word[:-1] + end for end in ("ies", "ied", "ier", "iest"))}
    plural = word + ("es" if word.endswith(("s", "x", "z", "ch", "sh")) else "s")
    doubles = re.fullmatch("[^aeiou]*[aeiou][^aeiouwxy]", word)
    stem = word + word[-1] if doubles else word.removesuffix("e")
    return {word, plural, stem + "ed", stem + "ing"} | ({word + "es"} if word[-1] == "o" else set())


def main() -> None:
    files = {file.name: file for file in distribution("better-profanity").files or ()}
    entries = set(files["profanity_wordlist.txt"].read_text("utf-8").lower().splitlines())
    harmless = set(HARMLESS.split() + LOOKALIKES.split())
    # The rest are spellings with digits and symbols, made to slip past filters.
    stems = {entry for entry in entries - harmless if re.fullmatch("[a-z]{2,}([ -][a-z]+)*", entry)}
    stems -= {"cow girl", "cow girls"}
    words = {form for stem in stems for form in inflections(stem)} - harmless
    (DATA / "offensive.txt").write_text("\n".join(sorted(words)) + "\n", encoding="utf-8")
    credit = "offensive.txt is made from the word list of better-profanity by Son Nguyen Thanh.\n\n"
    (DATA / "better-profanity-NOTICE").write_text(credit + files["LICENSE"].read_text("utf-8"))
    print(f"offensive: {len(words):,} words")


if __name__ == "__main__":
    main()
