"""The `dayzero` command."""

import signal
import sys

from . import _native


def main() -> None:
    # Python would only note a Ctrl-C for later, until the command has set its own handler.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    # The explorer's workers are this command again, in the same environment and with the same modules.
    again = f"import sys; sys.path[:] = {sys.path!r}; from dayzero.__main__ import main; main()"
    sys.exit(_native.command(["dayzero", *sys.argv[1:]], [sys.executable, "-c", again]))


if __name__ == "__main__":
    main()
