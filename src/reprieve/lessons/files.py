"""What a teacher hands out: the lesson as one file, a worksheet, and a QR code."""

import io
import re
from collections.abc import Iterator
from html import escape
from pathlib import Path
from typing import BinaryIO

from reprieve.game import BLANK
from reprieve.game.rules import blank_board
from reprieve.lessons.languages import texts_for
from reprieve.lessons.lesson import Lesson, Word
from reprieve.system.errors import ReprieveError
from reprieve.system.odds import generator
from reprieve.system.outputs import FileKind
from reprieve.system.version import VERSION

_PAGE = Path(__file__).parents[1] / "page"
_IMPORT = re.compile(r'(?m)^import .* from "\./(.+)";\n')
_COMMENT = re.compile(r"(?m)^ *(// .*|/\* .* \*/)\n")
_NO_NETWORK = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'"
_QR_MARK = "Reprieve lesson"


def _marked(name: str, mark: str) -> FileKind:
    def is_own(file: BinaryIO) -> bool:
        return mark.encode() in file.read(400)

    return FileKind(name, is_own)


LESSON = _marked("a lesson", '<meta name="generator" content="Reprieve lesson">')
WORKSHEET = _marked("a worksheet", '<meta name="generator" content="Reprieve worksheet">')
QR_CODE = _marked("a QR code", f"<title>{_QR_MARK}</title>")


def lesson_file(lesson: Lesson) -> str:
    """The page that a link opens, with its styles, its scripts and the lesson inside it."""
    page = _text("lesson.html")
    styles = "".join(map(_text, re.findall(r'rel="stylesheet" href="(.+?)"', page)))
    script = "".join(_modules("lesson.js", set()))
    policy = f'<meta http-equiv="Content-Security-Policy" content="{_NO_NETWORK}">'
    head = (
        f"<title>{escape(lesson.title or texts_for(lesson.language).game)}</title>\n{policy}\n"
        f'<meta name="lesson" content="{lesson.code}">\n<meta name="version" content="{VERSION}">\n'
        f'<style>\n{styles}</style>\n<script type="module">\n{script}</script>\n'
    )
    page = page[: page.index("<title>")] + head + page[page.index("</head>") :]
    return page.replace('<html lang="en">', f'<html lang="{escape(lesson.language)}">')


def _modules(name: str, taken: set[str]) -> Iterator[str]:
    """Each after those that it imports, as one script. So no two may use the same name."""
    if name not in taken:
        taken.add(name)
        for imported in _IMPORT.findall(text := _text(name)):
            yield from _modules(imported, taken)
        yield re.sub("(?m)^export ", "", _IMPORT.sub("", text))


def _text(name: str) -> str:
    return _COMMENT.sub("", (_PAGE / name).read_text(encoding="utf-8"))


def worksheet(lesson: Lesson) -> str:
    """Unless they go by difficulty, the words are shuffled: a list's order may give them away."""
    texts, words = texts_for(lesson.language), list(lesson.words)
    if not lesson.in_order:
        generator(int(lesson.id, 16)).shuffle(words)
    fields = {name: escape(text) for name, text in texts._asdict().items()}
    return _text("worksheet.txt").format(
        **fields,
        style=_text("worksheet.css"),
        language=escape(lesson.language),
        title=escape(lesson.title or texts.game),
        questions="\n".join(_question(word, lesson.given) for word in words),
        solutions="\n".join(f'<li dir="auto">{escape(str(word))}</li>' for word in words),
    )


def _question(word: Word, given: str) -> str:
    shown = str(word) if len(str(word)) == len(word.letters) else word.letters
    marks = (
        " " if own == " " else "<b></b>" if mark == BLANK else f"<span>{escape(own)}</span>"
        for mark, own in zip(blank_board(word.letters, given), shown, strict=True)
    )
    blanks = "".join(f"<div>{part}</div>" for part in "".join(marks).split(" "))
    category = word.category and f"<i>{escape(word.category)}</i> "
    about = f'<p dir="auto">{category}{escape(word.clue)}</p>'
    direction = "rtl" if re.search("[\u0590-\u06ff]", word.letters) else "ltr"
    return f'<li>{about}<div class="blanks" dir="{direction}">{blanks}</div></li>'


def qr_code(link: str) -> str:
    """As SVG."""
    import segno  # Only now, as few runs need it.

    try:
        code = segno.make_qr(link, error="L")
    except segno.DataOverflowError:
        raise ReprieveError(
            "the link is too long for a QR code, so use fewer words or clues"
        ) from None
    code.save(drawn := io.BytesIO(), kind="svg", light="#fff", omitsize=True, title=_QR_MARK)
    return drawn.getvalue().decode()
