"""Open the web page, served from this machine."""

import argparse

from reprieve.cli import options
from reprieve.service import process
from reprieve.service.types import DEFAULT_LIVES, needs_extra, whole_number


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=int, default=8611, help="default: 8611; 0 for any free one")
    parser.add_argument(
        "--host", default="127.0.0.1", help="default: 127.0.0.1, which only this machine reaches"
    )
    parser.add_argument(
        "--allow-host",
        action="append",
        default=[],
        metavar="NAME",
        help="another name by which browsers may reach it",
    )
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    parser.add_argument(
        "--lives", type=int, default=DEFAULT_LIVES, metavar="N", help="the page's default"
    )
    parser.add_argument("--threads", type=int, metavar="N", help="for a long search")
    parser.add_argument("--no-cache", action="store_true", help="use nothing from earlier runs")
    options.add_words(parser)


def run(args: argparse.Namespace) -> int:
    port = whole_number("--port", args.port, 0, 65535)
    with needs_extra("web"):
        from reprieve.server import server
        from reprieve.service.workspace import Workspace
    words = options.request(args).word_list
    workspace = Workspace(words, args.lives, args.threads, cache=not args.no_cache)
    process.name_arguments(as_flags=False)  # From here on, messages are for visitors.
    server.run(workspace, args.host, port, args.allow_host, open_browser=not args.no_browser)
    return 0
