"""The `kmeans-lab` command. Each subcommand imports what it needs when it runs: Panel alone takes over a second."""

import argparse
import sys
from collections.abc import Sequence
from importlib.metadata import version


def main(arguments: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if arguments is None else arguments)
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help", "--version")):
        words.insert(0, "serve")
    options = _parser().parse_args(words)
    try:
        options.command(options)
    except (ValueError, OSError) as error:
        print(f"kmeans-lab: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="kmeans-lab", description="See, teach and question k-means.")
    parser.add_argument("--version", action="version", version=version("kmeans-lab"))
    commands = parser.add_subparsers(title="commands", required=True, metavar="COMMAND")

    serve = commands.add_parser("serve", help="open the lab in a browser (the default)")
    serve.add_argument("--port", type=int, default=5006, help="default: %(default)s")
    serve.add_argument("--address", default="127.0.0.1", help="0.0.0.0 lets other machines in; default: %(default)s")
    serve.add_argument("--no-browser", action="store_true", help="only print the address")
    serve.set_defaults(command=_serve)
    return parser


def _serve(options: argparse.Namespace) -> None:
    from kmeans_lab.publish.server import serve

    serve(options.address, options.port, open_browser=not options.no_browser)
