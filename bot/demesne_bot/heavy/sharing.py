"""Keeping the bot quick while one of its threads works through a large map."""

import gc
import sys

_SWITCH_SECONDS = 0.0001


def share_the_interpreter() -> None:
    """Call once all is loaded."""
    # An order changes threads dozens of times, and by default waits 5 ms for a busy one each time.
    sys.setswitchinterval(_SWITCH_SECONDS)
    # What has been loaded stays for good, and would lengthen every full collection's pause.
    gc.freeze()
    # A full collection stops every thread, and a growing map would otherwise bring on dozens.
    young, middle, _ = gc.get_threshold()
    gc.set_threshold(young, middle, 200)
