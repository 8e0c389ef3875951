"""`guess`: one letter for the words that are still possible."""

from reprieve.analysis.cody import guess
from reprieve.game import Spelling
from reprieve.words.formats import decoding
from reprieve.words.report import Report

__all__ = ["guess"]


def words_on_standard_input() -> list[str]:
    data, name = decoding.read_source("-")
    words = decoding.decode_words(data, report := Report(name), None, Spelling()).split()
    report.warn_of_losses()
    return words
