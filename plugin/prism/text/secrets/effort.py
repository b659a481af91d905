"""How long a search may go on. A paste can hold any number of spots that deserve a closer look."""

import math
import time

LOOKS = 80


class Effort:
    """The first `LOOKS` spots of each sort get a look, and so do the rest for so many `seconds`."""

    def __init__(self, seconds: float = 0) -> None:
        self._deadline = time.monotonic() + seconds
        self.cut_short = False

    @classmethod
    def whole(cls) -> "Effort":
        return cls(math.inf)

    def allows(self, looks_taken: int) -> bool:
        if looks_taken < LOOKS or time.monotonic() < self._deadline:
            return True
        self.cut_short = True
        return False
