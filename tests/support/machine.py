"""The real binary's clock and disk, under a test's control. See machine.cpp."""

import datetime
import mmap
from pathlib import Path

from tests.support.shop import BINARY


class Machine:
    """Start the server with `env`. Once set, the clock stands still until it is moved."""

    def __init__(self, shop):
        path = shop.folder.parent / "machine"
        path.write_bytes(bytes(24))
        with open(path, "r+b") as file:
            self.controls = memoryview(mmap.mmap(file.fileno(), 0)).cast("q")
        library = Path(BINARY).with_name("libtest_machine.so")
        self.env = {"LD_PRELOAD": str(library), "COUNTERSIGN_TEST_MACHINE": str(path)}

    @property
    def seconds(self):
        return self.controls[0]

    @property
    def now(self):
        return datetime.datetime.fromtimestamp(self.seconds, datetime.timezone.utc)

    def set(self, now):
        self.controls[0] = int(now.timestamp())
        return self

    def advance(self, seconds):
        self.controls[0] += seconds

    def fail(self, sync=0, write=0):
        """Each is an errno, or 0 to work again."""
        self.controls[1], self.controls[2] = sync, write
