"""Where both packaged programs begin: `nappy`, for a terminal, and `nappy-window`, for the desktop."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from nappy.errors import NappyError
from nappy.ui.shell.requirements import check_qt

MESSENGERS = (
    ("zenity", "--error", "--no-markup", "--title=Nappy", "--text"),
    ("kdialog", "--title", "Nappy", "--error"),
    ("notify-send", "--urgency=critical", "Nappy"),
    ("xmessage", "-center"),
)


def open_window(arguments: list[str]) -> None:
    """There is no terminal to complain in, so it is the window that opens the game, or says why not."""
    try:
        check_qt(window=True)
    except NappyError as error:
        if messenger := next((command for command in MESSENGERS if shutil.which(command[0])), None):
            subprocess.call([*messenger, f"Nappy cannot start. {error}"])
        sys.exit(f"nappy: {error}")
    from nappy.ui.shell.app import run

    run(None, Path(arguments[0]) if arguments else None)


def start() -> None:
    if sys.platform == "linux":
        # The bundle's libraries must not be forced on a browser or a viewer that Nappy starts.
        os.environ.pop("LD_LIBRARY_PATH", None)
        if original := os.environ.get("LD_LIBRARY_PATH_ORIG"):
            os.environ["LD_LIBRARY_PATH"] = original
    if Path(sys.executable).stem.lower() == "nappy-window":
        open_window(sys.argv[1:])
    else:
        from nappy.cli import main

        main()


if __name__ == "__main__":
    start()
