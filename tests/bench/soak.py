"""Memory over ten minutes of load. One run."""

import itertools
import time

from tests.bench import latency, load

RATE, MINUTES = 2000, 10


def measure(report):
    with load.new_shop() as shop:
        pid, started, samples = shop.start(sandbox=False).server.popen.pid, time.perf_counter(), []

        def sample(now):
            if now - started >= 60 * (len(samples) + 1) - 1:
                samples.append(load.megabytes(pid, "VmRSS"))

        requests = itertools.islice(load.raw_requests(load.whatsapp_request), RATE * MINUTES * 60)
        latency.send_steadily(shop.webhook_port, requests, RATE, sample)
        assert load.settle(shop) == RATE * MINUTES * 60
        print(f"MB each minute at {RATE:,} a second:", ", ".join(f"{size:.0f}" for size in samples))
        report.target("Peak, MB", load.megabytes(pid, "VmHWM"), at_most=150)
        report.target("Growth over the second half, MB", samples[-1] - samples[MINUTES // 2 - 1], at_most=5)
