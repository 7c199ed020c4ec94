"""The `kmeans-lab` command. Each subcommand imports what it needs when it runs: Panel alone takes over a second."""

import argparse
import gc
import io
import os
import sys
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path

RARELY = 100_000  # to collect garbage: reading makes a list for each row, and none of them is part of a cycle


def main(arguments: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if arguments is None else arguments)
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help", "--version")):
        words.insert(0, "serve")
    has_output = sys.stdout is not None
    _prepare_streams()
    # The engine's matrix products are too small to gain from threads. This must be set before NumPy loads.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        try:
            options = _parser(words[0]).parse_args(words)
            if not has_output and _prints_data(options):
                raise OSError("Standard output is closed, so the result would be lost.")
            with _in_language(options):
                options.command(options)
        finally:
            _flush_output()
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        return 1
    except (ValueError, OSError) as error:
        print(f"kmeans-lab: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def _in_language(options: argparse.Namespace) -> AbstractContextManager[None]:
    if "lang" not in options:
        return nullcontext()
    from kmeans_core.support.language import speaking
    from kmeans_lab.commands.speaking import language_asked

    return speaking(language_asked(options.lang, options.lessons))


def _prepare_streams() -> None:
    """Replace each closed stream, which Python gives as None, by the null device."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, Path(os.devnull).open(mode, encoding="utf-8"))  # noqa: SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # as on stderr: Windows' cp1252 has no ≥, for one


def _prints_data(options: argparse.Namespace) -> bool:
    outputs = [getattr(options, name, None) for name in ("out", "segments_out", "report", "save")]
    return getattr(options, "json", False) or Path("-") in outputs


def _flush_output() -> None:
    """If this fails, discard what is left. Otherwise Python tries again as it exits, and prints its own error."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise


class _Version(argparse.Action):
    """Looks the version up only when asked, since that is slow."""

    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version

        print(version("kmeans-lab"))
        parser.exit()


def _parser(asked: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="kmeans-lab", description="See, teach and question k-means.")
    parser.add_argument("--version", action=_Version, nargs=0, help="print the version")
    commands = parser.add_subparsers(title="commands", required=True, metavar="COMMAND")

    serve = commands.add_parser("serve", help="open the lab in a browser (the default)")
    serve.add_argument("--port", type=int, default=5006, help="default: %(default)s")
    serve.add_argument("--address", default="127.0.0.1", help="0.0.0.0 lets other machines in; default: %(default)s")
    serve.add_argument("--no-browser", action="store_true", help="only print the address")
    serve.add_argument("--workers", type=int, default=1, metavar="N", help="processes; default: %(default)s")
    serve.add_argument("--prefix", default="", metavar="PATH", help="serve under a sub-path, such as /kmeans")
    serve.add_argument(
        "--allow-origin", action="append", default=[], metavar="HOST", help="the public name, if a proxy rewrites Host"
    )
    serve.add_argument("--broker", default="", metavar="URL", help="redis://HOST, for a class across several workers")
    serve.set_defaults(command=_serve)
    site = commands.add_parser("site", help="write the whole lab as a static site")
    site.add_argument("folder", type=Path, metavar="DIR", help="a new or empty folder, or an earlier build")
    site.set_defaults(command=_site)
    scorm = commands.add_parser("scorm", help="write the whole lab as a SCORM package that reports a score")
    scorm.add_argument("target", type=Path, metavar="FILE.zip")
    scorm.add_argument("--only", metavar="A,B", help="list and score only these lessons, in this order; default: all")
    scorm.set_defaults(command=_scorm)
    for command in (serve, site, scorm):
        command.add_argument("--lessons", type=Path, metavar="DIR", help="add the lessons in this folder")
    check = commands.add_parser("check", help="find the mistakes in a folder of lessons")
    check.add_argument(
        "folder", type=Path, metavar="DIR", help="it holds a .toml file for each lesson, and a .po for each language"
    )
    check.set_defaults(command=_check)
    messages = commands.add_parser("messages", help="write or update the file that translates the lab")
    messages.add_argument("target", type=Path, metavar="DIR/LANG.po", help="such as my-lessons/de.po")
    messages.set_defaults(command=_messages)
    _add_homework(commands.add_parser("homework", help="write variants of questions for Moodle, Canvas and paper"))
    export = commands.add_parser("export", help="write the lab as one HTML file that works offline")
    run = commands.add_parser("run", help="cluster a table and describe its segments")
    if asked == "export":  # the options of these two load NumPy, which --help and --version need not wait for
        _add_export(export)
    elif asked == "run":
        _add_run(run)
    _add_apply(commands.add_parser("apply", help="place the rows of a table in segments that were saved"))
    for name in ("run", "apply", "homework", "export", "site", "scorm"):
        default = "every one" if name == "site" else "en"
        commands.choices[name].add_argument("--lang", metavar="L", help=f"en, es, fr or zh; default: {default}")
    for name in ("run", "apply", "export"):
        commands.choices[name].add_argument("--lessons", type=Path, metavar="DIR", help="use the .po files in it")
    return parser


def _add_run(run: argparse.ArgumentParser) -> None:
    _add_file_and_results(run)
    run.add_argument("-k", type=_k, metavar="N", help="how many segments, or `verdict`; default: the suggested k")
    run.add_argument("--compare", metavar="COLUMN", help="measure agreement with known labels")
    run.add_argument("--sensitivity", action="store_true", help="redo the segments under other choices, and compare")
    run.add_argument("--names", metavar="A,B", help="name the segments, from the largest to the smallest")
    run.add_argument("--segments-out", type=Path, metavar="CSV", help="write the table of segments")
    run.add_argument("--report", type=Path, metavar="HTML", help="write a report to read or print")
    run.add_argument("--save", type=Path, metavar="JSON", help="save the segmentation, without its rows, for `apply`")
    _add_table_options(run)
    run.set_defaults(command=_run)


def _add_apply(apply: argparse.ArgumentParser) -> None:
    apply.add_argument("saved", type=Path, metavar="SAVED", help="the JSON file of `run --save`, or from the page")
    _add_file_and_results(apply)
    _add_reading_options(apply)
    apply.set_defaults(command=_apply)


def _add_file_and_results(command: argparse.ArgumentParser) -> None:
    command.add_argument(
        "file", type=Path, metavar="FILE", help="CSV, TSV, blank-separated text or a workbook; - for a pipe"
    )
    command.add_argument(
        "--out", type=Path, metavar="FILE", help="write every row with its segment, as CSV or .xlsx; - for a pipe"
    )
    command.add_argument("--json", action="store_true", help="print the result as JSON")


def _k(text: str) -> int | str:
    if text != "verdict" and not text.lstrip("-").isdecimal():
        raise argparse.ArgumentTypeError(f"give a whole number or `verdict`, not {text!r}")
    return text if text == "verdict" else int(text)


def _add_homework(homework: argparse.ArgumentParser) -> None:
    homework.add_argument("folder", type=Path, metavar="DIR", help="where to write the banks, the page and the key")
    homework.add_argument("--url", required=True, metavar="LAB", help="the address at which students open the lab")
    homework.add_argument("--variants", type=int, default=10, metavar="N", help="default: %(default)s")
    homework.add_argument("--lessons", type=Path, metavar="DIR", help="use the questions in this folder instead")
    homework.add_argument("--questions", metavar="LIST", help="only these, such as 1-4,9; default: all")
    homework.add_argument("--seed", type=int, default=1, metavar="N", help="another deals other variants")
    homework.set_defaults(command=_homework)


def _add_export(export: argparse.ArgumentParser) -> None:
    export.add_argument("target", type=Path, metavar="FILE.html")
    export.add_argument("--sets", metavar="A,B", help="default: blobs,lattice,ring,uneven, or none beside --table")
    export.add_argument("--seedings", metavar="A,B", help="default: random,k-means++,greedy-k-means++,farthest")
    export.add_argument("--kmax", type=int, default=8, metavar="N", help="the largest k; default: %(default)s")
    export.add_argument("--table", dest="file", type=Path, metavar="FILE", help="your own table, as `run` reads it")
    _add_table_options(export)
    export.set_defaults(command=_export)


def _add_table_options(command: argparse.ArgumentParser) -> None:
    from kmeans_lab.commands import preparing  # it loads NumPy

    command.add_argument("--columns", metavar="A,B", help="default: the numeric ones, without identifiers and the like")
    command.add_argument("--no-scale", dest="scale", action="store_false", help="do not standardize the columns")
    _add_reading_options(command)
    preparing.add_options(command)


def _add_reading_options(command: argparse.ArgumentParser) -> None:
    reading = command.add_argument_group("reading the file", "Each is worked out from the file unless you give it.")
    reading.add_argument("--separator", metavar="NAME", help="comma, semicolon, tab, bar, blanks, tabs or none")
    reading.add_argument("--decimal", metavar="NAME", help="point or comma")
    reading.add_argument("--header", type=int, metavar="LINE", help="the line of the column names; 0 for none")
    reading.add_argument("--sheet", metavar="NAME", help="of a workbook")
    reading.add_argument("--encoding", metavar="NAME", help="such as utf-8 or cp1252")
    reading.add_argument("--transpose", action="store_true", help="swap rows and columns, to cluster the columns")


def _run(options: argparse.Namespace) -> None:
    gc.set_threshold(RARELY)
    from kmeans_lab.commands.run import run

    run(options)


def _apply(options: argparse.Namespace) -> None:
    gc.set_threshold(RARELY)
    from kmeans_lab.commands.apply import apply

    apply(options)


def _check(options: argparse.Namespace) -> None:
    from kmeans_lab.commands.check import check

    check(options)


def _messages(options: argparse.Namespace) -> None:
    from kmeans_lab.commands.messages import messages

    messages(options)


def _serve(options: argparse.Namespace) -> None:
    from kmeans_lab.model.questions.checking import checked_course
    from kmeans_lab.publish.server.serving import serve

    course = checked_course(options.lessons)
    serve(
        course,
        options.address,
        options.port,
        not options.no_browser,
        options.workers,
        options.prefix,
        options.allow_origin,
        options.broker,
    )


def _site(options: argparse.Namespace) -> None:
    from kmeans_lab.model.questions.checking import checked_course
    from kmeans_lab.publish.site.build import build_site

    build_site(options.folder, checked_course(options.lessons), every_language=not options.lang)


def _scorm(options: argparse.Namespace) -> None:
    from kmeans_lab.commands.scorm import scorm

    scorm(options)


def _homework(options: argparse.Namespace) -> None:
    from kmeans_lab.commands.homework import homework

    homework(options)


def _export(options: argparse.Namespace) -> None:
    from kmeans_lab.commands.export import export

    export(options)
