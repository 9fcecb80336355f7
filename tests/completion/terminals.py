import sys

_TAKE_IT = "import fcntl, os, sys, termios; fcntl.ioctl(0, termios.TIOCSCTTY); os.execv(sys.argv[1], sys.argv[1:])"


def on_terminal(*command):
    """Makes standard input the command's /dev/tty, if it starts in a new session."""
    return [sys.executable, "-c", _TAKE_IT, *command]
