"""Link the words of each language to English words and to WordNet's senses.

    apt-get install wordnet-base
    uv run python scripts/make_translations.py

`wordnet.py` says what else it needs, and `reprieve/guessers/advisor/senses.py` describes the rows.
"""

import lzma
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import langcodes
import wordfreq
import wordnet

from reprieve.guessers.advisor import LANGUAGES as ADVISED
from reprieve.guessers.advisor import WITH_DICTIONARY
from reprieve.guessers.advisor.senses import TRANSLATIONS, Translation
from reprieve.guessers.advisor.sources import counted_words
from reprieve.system.files import replacing

WIKTIONARY_CODES = {"ar": "arb", "sh": "hbs", "ms": "zsm", "fil": "tgl"}
# Those of the Open Multilingual Wordnet that are large, and under a licence of Creative Commons.
WORDNETS = {
    "bg": "bul/wn-data-bul",
    "ca": "mcr/wn-data-cat",
    "es": "mcr/wn-data-spa",
    "fi": "fin/wn-data-fin",
    "is": "isl/wn-data-isl",
    "it": "ita/wn-data-ita",
    "lt": "slk/wn-data-lit",
    "nl": "nld/wn-data-nld",
    "pt": "por/wn-data-por",
    "ro": "ron/wn-data-ron",
    "sh": "hrv/wn-data-hrv",
    "sk": "slk/wn-data-slk",
    "sl": "slv/wn-data-slv",
    "sv": "swe/wn-data-swe",
}
TRUST_IN_A_WORDNET = 0.5  # It lists rare senses, which Wiktionary's tables seldom do.
COMPOUNDING = ("da", "de", "fi", "hu", "is", "nb", "nl", "sv")
JOINTS = ("", "s", "n", "en", "e", "es", "er")
MOST_SENSES, LEAST_SHARE = 4, 0.45
SYNSETS = list(wordnet.synsets())


def linked(language: str) -> dict[str, dict[int, float]]:
    """Each word's synsets, with how far each link is trusted."""
    code = WIKTIONARY_CODES.get(language) or langcodes.get(language).to_alpha3()
    files = {f"extended_omw/wikt/wn-wikt-{code}.tab": 1.0}
    if language in WORDNETS:
        files[f"omw-1.4/{WORDNETS[language]}.tab"] = TRUST_IN_A_WORDNET
    found = defaultdict[str, dict[int, float]](dict)
    for name, trust in files.items():
        text = (wordnet.corpora() / name).read_text("utf-8").replace("\u0301", "")  # Stress marks.
        for key, word in re.findall(r"(?m)^(\S+)\t\S*lemma\t([^\d\t\n().,;!?]+)$", text):
            if (at := wordnet.numbers().get(key.replace("-s", "-a"))) is not None:
                links = found[word.replace("_", " ").strip().lower()]
                links[at] = links.get(at, 0) + trust
    return found


@cache
def votes(at: int) -> dict[str, float]:
    """How well each lemma stands for a synset: it is common, and this is what it mostly means."""
    one = SYNSETS[at]
    return {
        lemma.lower(): (1 + wordfreq.zipf_frequency(lemma, "en")) ** 2
        / (1 + wordnet.rank(lemma, one))
        / (1 + place / 2)
        / (1 + lemma.count(" "))
        for place, lemma in enumerate(one.lemmas)
    }


def translated(links: dict[int, float]) -> Translation:
    scores = defaultdict[str, float](float)
    for at, trust in links.items():
        for lemma, vote in votes(at).items():
            scores[lemma] += trust * vote
    best = sorted(scores, key=lambda lemma: (-scores[lemma], lemma))[:2]
    english = [lemma for lemma in best if scores[lemma] >= LEAST_SHARE * scores[best[0]]]
    order = sorted(
        links, key=lambda at: -links[at] * sum(v * scores[e] for e, v in votes(at).items())
    )
    return Translation(english, order[:MOST_SENSES])


def compounds(words: list[str], known: dict[str, Translation]) -> Iterator[tuple[str, Translation]]:
    """A compound is a kind of its last part."""
    for word in words:
        splits = (
            (known[stem], known[word[at:]])
            for at in range(3, len(word) - 2)
            if word[at:] in known
            for joint in JOINTS
            for ending in ("", "e", "en")
            if len(stem := word[:at].removesuffix(joint) + ending) > 2 and stem in known
        )
        if len(word) > 6 and (parts := next(splits, None)):
            first, last = parts
            yield word, Translation([first.english[0], last.english[0]], last.senses[:1])


def translations(language: str) -> dict[str, Translation]:
    links = linked(language)
    counted, lemmas = counted_words(language) if language in ADVISED else ({}, {})
    for at, one in enumerate(SYNSETS):  # Most famous names are the same in every language.
        for name in map(str.lower, one.lemmas if "@i" in one.pointers else ()):
            is_a_word = lemmas.get(name, "A").islower()
            if name in counted and not is_a_word and len(wordnet.keys_of()[name, "noun"]) == 1:
                links.setdefault(name, {at: 1})
    # Of a language with frequencies, only everyday phrases and words in use are worth their bytes.
    used = (word for word in links if word in counted or sum(links[word].values()) >= 1)
    found = {word: translated(links[word]) for word in used if word.count(" ") < 3}
    if language in COMPOUNDING:
        whole = [word for word in counted if lemmas.get(word, "").lower() == word]
        found = dict(compounds(whole, found)) | found
    return found


def notice() -> str:
    folder = wordnet.corpora() / "omw-1.4"
    parts = [
        "The files in translations/ are selected and rearranged from Wiktionary, and from the\n"
        "wordnets below, as the Open Multilingual Wordnet 1.4 has them.\n",
        wordnet.WIKTIONARY_CREDIT,
    ]
    for name in WORDNETS.values():
        heading = (folder / f"{name}.tab").read_text("utf-8").partition("\n")[0]
        cited = (folder / Path(name).parent / "citation.bib").read_text("utf-8")
        cited = re.sub(r"\\.\{(.)\}", r"\1", cited)  # TeX's accents.
        authors = re.findall(r"(?is)\b(?:author|editor)\s*=\s*[{\"](.*?)[}\"],\s*\n", cited)
        parts.append(
            " ".join(heading.lstrip("# ").split()) + "\n  By " + " ".join(authors[0].split()) + "\n"
        )
    return "\n".join(parts)


def main() -> None:
    TRANSLATIONS.mkdir(exist_ok=True)
    for language in sorted({*ADVISED, *WITH_DICTIONARY} - {"en"}):
        found = translations(language)
        rows = (
            f"{word}\t{'|'.join(english)}\t{' '.join(map(str, senses))}\n"
            for word, (english, senses) in sorted(found.items(), key=lambda row: row[1].senses)
        )
        with replacing(TRANSLATIONS / f"{language}.tsv.xz") as file:
            file.write(lzma.compress("".join(rows).encode()))
        print(f"{language}: {len(found):,} words", flush=True)
    with replacing(TRANSLATIONS.with_name("translations-NOTICE")) as file:
        file.write(notice().encode())


if __name__ == "__main__":
    main()
