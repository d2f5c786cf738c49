"""How the native module starts the child process in which a jq program runs."""

import os
import sys

from . import _native

# It loads the native module alone and by its folder, so that it starts quickly, and no file in the
# working directory is imported in the place of this package.
_SCRIPT = (
    "import sys; sys.path.append(sys.argv[1]); import _native; sys.exit(_native.run(sys.argv[1:]))"
)


def register() -> None:
    # An embedded or frozen Python has no interpreter to start, so it needs the command on the PATH.
    if sys.executable and not getattr(sys, "frozen", False):
        folder = os.path.dirname(os.path.abspath(_native.__file__))
        _native.set_command(sys.executable, ["-I", "-S", "-c", _SCRIPT, folder])
