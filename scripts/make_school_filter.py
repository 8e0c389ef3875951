"""List the words of `english` that no setter deals, as a primary school would not accept them.

    apt-get install wordnet-base npm
    uv run --group data python scripts/make_school_filter.py

They are about sex, drugs, drink, killing or the toilet, or are insults. It errs towards holding a
word back, which costs only that it is never the secret.
"""

import re
import tomllib
from collections import Counter
from pathlib import Path

import wordnet
from inflections import inflections
from make_offensive import USAGE_DOMAINS, cuss_ratings, listed

from reprieve.system.files import replacing
from reprieve.words import load_words
from reprieve.words.censor import NOT_FOR_SCHOOL, is_offensive

LABELS = tomllib.loads((Path(__file__).parent / "labels/school.toml").read_text("utf-8"))
LEAST_SHARE_OF_SENSES = 0.5
DERIVED_ENDINGS = "er", "ers", "ly", "ness", "nesses", "ism", "isms", "ist", "ists", "ish"


def main() -> None:
    is_unsuitable = re.compile("|".join(LABELS["definitions"].split()), re.IGNORECASE).search
    senses, unsuitable = Counter[str](), Counter[str]()
    for synset in wordnet.synsets():
        senses.update(synset.lemmas)
        if is_unsuitable(synset.gloss) or any(
            f";u {d} n" in synset.pointers for d in USAGE_DOMAINS
        ):
            unsuitable.update(synset.lemmas)
    stems = {
        word for word in unsuitable if unsuitable[word] >= LEAST_SHARE_OF_SENSES * senses[word]
    }
    stems |= {word for word, rating in cuss_ratings("en").items() if rating}
    stems |= {word for word in listed("en") if senses[word] <= 2}
    suitable = set(LABELS["suitable"].split())
    stems = stems - suitable | set(LABELS["unsuitable"].split())
    english = load_words("english")
    stems |= set(filter(re.compile("|".join(LABELS["spellings"].split())).search, english))
    stems = {word for word in english if word in stems or is_offensive(word, "en")}
    forms = {form for stem in stems for form in inflections(stem, "en")}
    derived = {stem + ending for stem in stems for ending in DERIVED_ENDINGS}
    # One that has senses of its own, such as butter, was judged by those.
    forms |= {word for word in derived if not senses[word] and not senses[word.removesuffix("s")]}
    words = sorted(
        word
        for word in stems | (forms - suitable)
        if word in english and not is_offensive(word, "en")
    )
    with replacing(NOT_FOR_SCHOOL) as file:
        file.write("".join(word + "\n" for word in words).encode())
    print(f"{len(words):,} words")


if __name__ == "__main__":
    main()
