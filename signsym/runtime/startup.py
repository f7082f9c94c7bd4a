"""How the project's own processes begin: commands, stages and workers. Never a user's program."""

import atexit
import gc
import signal


def start() -> None:
    """Spare the collector from searching the libraries' objects as they load, and again at exit.

    That took a fifth of a short command's time. Young garbage is still collected at once.
    """
    gc.set_threshold(*gc.get_threshold()[:2], 200)
    atexit.register(gc.freeze)


def start_worker() -> None:
    start()
    # Ctrl-C reaches the workers too. It is left to their parent, which stops them.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
