"""Writing a command's files: all of them whole, or none. A failure leaves the earlier files as they were."""

import os
import secrets
import shutil
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import TextIO

from kmeans_presets.refusal import Refusal

STANDARD_OUTPUT = Path("-")


def write_outputs(contents: Mapping[Path, bytes]) -> None:
    """Write a draft beside each file, and only then move the drafts into place, in the order given."""
    streams = {path: content for path, content in contents.items() if _is_stream(path)}
    with ExitStack() as cleanup:
        drafts = {}
        for path, content in contents.items():
            if path not in streams:
                drafts[path] = real_path(path).with_name(f".kmeans-lab-{secrets.token_hex(4)}")
                with _naming(path):
                    _draft(drafts[path], content, path, cleanup)
        for path, content in streams.items():
            with _naming(path):
                _write_stream(path, content)
        for path, draft in drafts.items():
            with _naming(path):
                draft.replace(real_path(path))  # a symbolic link stays one


def real_path(path: Path) -> Path:
    """Return the file that writing to `path` would change. A loop of symbolic links is refused."""
    with _naming(path), suppress(FileNotFoundError):
        path.stat()
    return path.resolve()


def for_messages(outputs: Iterable[Path | None]) -> TextIO:
    """Return the stream for messages: standard error if a file goes to standard output, so that they never mix."""
    return sys.stderr if STANDARD_OUTPUT in outputs else sys.stdout


def _is_stream(path: Path) -> bool:
    """Return whether it is a pipe or a device, which can be written but not replaced."""
    return path == STANDARD_OUTPUT or (path.exists() and not path.is_file())


def _draft(draft: Path, content: bytes, path: Path, cleanup: ExitStack) -> None:
    with draft.open("xb") as file:
        cleanup.callback(draft.unlink, missing_ok=True)
        if path.exists():
            path.open("ab").close()  # raises if it is read-only, or held open by Excel
            shutil.copymode(path, draft)
        file.write(content)
        file.flush()
        os.fsync(file.fileno())  # a network drive may not say before this that it is full


def _write_stream(path: Path, content: bytes) -> None:
    if path == STANDARD_OUTPUT:
        sys.stdout.buffer.write(content)
        sys.stdout.buffer.flush()
    else:
        path.write_bytes(content)


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    """Turn an error of the system into a refusal that names the file."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        name = "Standard output" if path == STANDARD_OUTPUT else path
        raise Refusal(f"{name} could not be written: {error.strerror}.") from None
