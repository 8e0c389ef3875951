"""Lists in XML: the KVTML of KHangMan and Parley, and plain elements such as `<word>`."""

from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from reprieve.system.errors import ReprieveError, quoted
from reprieve.words.entries import Table, require_entry_limit
from reprieve.words.formats.nested import Object
from reprieve.words.layout.headings import role
from reprieve.words.report import Report

_NOT_LISTS = {"svg": "an SVG picture", "html": "a web page"}


def read_xml(text: str, report: Report) -> Table | list[object]:
    require_entry_limit(5 * text.count("<"), report.name)
    root = _parsed(text, report.name)
    if root.tag == "kvtml":
        report.tell("KVTML")
        return _lessons(root)
    if not (records := _records(root, "")):
        kind = f"XML ({quoted(root.tag)}) with no <word> or <item> elements"
        raise ReprieveError(f"{report.name} is {kind}, not a word list")
    report.tell("XML")
    return records


def _parsed(text: str, name: str) -> Element:
    builder, parser = TreeBuilder(), expat.ParserCreate()

    def check_kind(tag: str) -> None:
        if kind := _NOT_LISTS.get(tag.lower()):
            raise ReprieveError(f"{name} is {kind}, not a word list")

    def start_doctype(tag: str, _system: object, _public: object, declares: int) -> None:
        check_kind(tag)
        if declares:
            raise ReprieveError(
                f"{name} declares XML entities or defaults, which could unpack past the size limit"
            )

    def start_root(tag: str, attributes: dict[str, str]) -> None:
        check_kind(tag)
        parser.StartElementHandler = builder.start
        builder.start(tag, attributes)

    parser.StartDoctypeDeclHandler, parser.StartElementHandler = start_doctype, start_root
    parser.EndElementHandler, parser.CharacterDataHandler = builder.end, builder.data
    try:
        parser.Parse(text.lstrip(), True)
    except expat.ExpatError as error:
        raise ReprieveError(f"{name} is truncated or damaged XML: {error}") from None
    return builder.close()


def _lessons(root: Element) -> Table:
    """The first language has the words. A clue is their comment, or else their translation."""
    title = root.findtext("information/title") or root.get("title", "")
    lessons = {
        (member.get("id") or member.text or "").strip(): lesson.findtext("name", "")
        for lesson in root.iterfind("lessons//*[name]")
        for member in [*lesson.iterfind("entry"), *lesson.iterfind("entryid")]
    }
    lessons = lessons if len(set(lessons.values())) > 1 else {}
    rows = [(old.findtext("o", ""), "", old.findtext("t", ""), title) for old in root.iter("e")]
    for entry in root.iterfind("entries/entry"):
        first, second = (f"translation[@id='{number}']/" for number in (0, 1))
        texts = (
            entry.findtext(path, "")
            for path in (first + "text", first + "comment", second + "text")
        )
        rows.append((*texts, lessons.get(entry.get("id", ""), title)))  # type: ignore[arg-type]
    columns = [
        [word for word, *_ in rows],
        [comment.strip() or other for _, comment, other, _ in rows],
        [category for *_, category in rows],
        [other for _, _, other, _ in rows],
    ]
    return Table(columns, ["word", "clue", "category", "translation"])


def _records(parent: Element, category: str) -> list[object]:
    records: list[object] = []
    for element in parent:
        fields = Object(element.attrib.items())
        fields += [(child.tag, child.text or "") for child in element if not len(child)]
        if text := (element.text or "").strip():
            fields.append(("word", text))
        is_entry = element.tag.lower() in ("word", "item", "entry", "phrase", "w")
        if is_entry or (
            sum(role(key) == "word" for key, _ in fields) == 1
            and "name" not in element.attrib
            and not text
            and len(fields) > 1
        ):
            records.append(Object([("category", category), *fields]))
        else:
            records += _records(element, element.get("name") or element.get("title") or category)
    return records
