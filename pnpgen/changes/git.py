"""Running git on a repository that may be a stranger's, so that nothing which it configures is started.

Only commands that read objects and names are run. They use no filter, hook, editor or external diff.
"""

import os
import shutil
import subprocess
import tempfile
import threading
from pathlib import Path
from typing import NamedTuple

from pnpgen.core import limits
from pnpgen.core.diagnostics import Problem, UsageError

INSTEAD = "or leave out --since, to compare with what pnpgen printed has recorded"

# The command line overrides the repository's own configuration, here and in any git that git starts.
_SETTINGS = (
    "core.fsmonitor=",
    f"core.hooksPath={os.devnull}",
    "core.alternateRefsCommand=",
    "safe.bareRepository=explicit",
)
_ENVIRONMENT = {
    "LC_ALL": "C",
    "GIT_OPTIONAL_LOCKS": "0",
    "GIT_NO_LAZY_FETCH": "1",
    "GIT_ALLOW_PROTOCOL": "",  # stops the fetch in a git that is too old for the line above
}


class GitResult(NamedTuple):
    failed: bool
    output: bytes
    complaint: str

    def checked(self) -> bytes:
        """Return the output, or raise git's complaint."""
        if self.failed:
            raise Problem("git", f"git says: {self.complaint}")
        return self.output


def run_git(
    folder: Path, *arguments: str, given: bytes = b"", most: int = limits.GIT_LIST_BYTES
) -> GitResult:
    """Run git in `folder` with `given` as its input. It is stopped after `most` bytes of output."""
    settings = [word for setting in _SETTINGS for word in ("-c", setting)]
    with tempfile.TemporaryFile() as stdin, tempfile.TemporaryFile() as stderr:
        stdin.write(given)
        stdin.seek(0)
        with subprocess.Popen(
            [_program(), "--no-pager", *settings, *arguments],
            cwd=folder,
            env=os.environ | _ENVIRONMENT,
            stdin=stdin,
            stdout=subprocess.PIPE,
            stderr=stderr,
        ) as process:
            output = _read_output(process, most)
        stderr.seek(0)
        return GitResult(process.returncode != 0, output, stderr.read(2000).decode(errors="replace").strip())


def _read_output(process: subprocess.Popen[bytes], most: int) -> bytes:
    assert process.stdout is not None
    late = threading.Event()

    def stop() -> None:
        late.set()
        process.kill()

    timer = threading.Timer(limits.GIT_SECONDS, stop)
    timer.start()
    try:
        output = bytearray()
        while block := process.stdout.read(limits.MEGABYTE):
            output += block
            if len(output) > most:
                raise Problem("limit", f"git gives more than the limit of {most // limits.MEGABYTE} MB")
        process.wait()
    finally:
        timer.cancel()
        timer.join()
        process.kill()
    if late.is_set():
        raise Problem("limit", f"git takes longer to answer than the limit of {limits.GIT_SECONDS} seconds")
    return bytes(output)


def _program() -> str:
    """Find the installed git. A plain search may look in the working folder, which can be the game's."""
    name = "git.exe" if os.name == "nt" else "git"
    for folder in map(Path, os.get_exec_path()):
        if folder.is_absolute() and (program := shutil.which(folder / name)):
            return str(program)
    raise UsageError("git", "--since needs git, which is not installed", f"install git, {INSTEAD}")
