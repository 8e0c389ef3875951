"""Boards such as ---A-- look like options, so each gets a space before the parser sees it."""

import re
from collections.abc import Sequence

_DASHED_BOARD = re.compile(r"-[^=]*")


def protect_boards(argv: Sequence[str], usage: str) -> list[str]:
    """`usage` is that of the command, and shows which options it has and which take a value."""
    takes_value = dict(re.findall(r"(?:\[|\| )(--?[a-z-]+)(\s(?!\|)|)", usage)) | {"--help": ""}
    boards, loose = [], []
    for index in range(1, len(argv)):
        word, before = argv[index], argv[index - 1]
        if word.partition("=")[0] in takes_value:
            continue
        if before == "--board":
            boards.append(index)
        elif not takes_value.get(before):
            loose.append(index)
    # Beside a plain word a dashed one is a mistyped option, and `--` before another is a divider.
    if "BOARD" in usage.split() and all(argv[index].startswith("-") for index in loose):
        boards += [index for index in loose if argv[index] != "--" or len(loose) == 1][:1]
    return [
        f" {word}" if index in boards and _DASHED_BOARD.fullmatch(word) else word
        for index, word in enumerate(argv)
    ]
