"""The calls that staff make, and the commands, on a small and a large instance."""

import time

from tests.bench import load
from tests.support import wire
from tests.support.peers import Recorder
from tests.support.shop import wait_for

SAMPLES = 200


def milliseconds(action):
    started = time.perf_counter()
    action()
    return (time.perf_counter() - started) * 1000


def p99(values):
    return sorted(values)[int(len(values) * 0.99)]


def fill(shop, count):
    texts = load.customer_texts()
    for first in range(0, count, 1000):
        messages = [
            wire.whatsapp_message(f"1555{n // 10:07}", texts[n % len(texts)])
            for n in range(first, first + 1000)
        ]
        assert shop.post_whatsapp(wire.whatsapp_body([wire.whatsapp_change(messages=messages)])).status == 200
    assert shop.settle(600) == count


def calls(count):
    arrivals = []

    def accept(_):
        arrivals.append(time.perf_counter())
        return 200, {"messages": [{"id": f"wamid.{len(arrivals)}"}]}

    with load.new_shop() as shop, Recorder(accept) as platform:
        # These approvals come faster than a number's usual 80 a second.
        shop.settings["channels"]["shop"].update(api_url=platform.url, messages_per_second=1000)
        fill(shop.configure().start(sandbox=False), count)
        paths = [
            f"/conversations/{item['id']}" for item in shop.get(f"/conversations?limit={SAMPLES}")["items"]
        ]
        figures = {
            "inbox p99 ms": p99(
                [milliseconds(lambda: shop.get("/conversations?queue=sales")) for _ in paths]
            ),
            "conversation p99 ms": p99([milliseconds(lambda: shop.get(path)) for path in paths]),
        }
        delays = []
        for path in paths:
            chat = shop.draft(shop.get(path), "Thank you for waiting.")
            started = time.perf_counter()
            assert shop.approve(chat).status == 200
            wait_for(lambda: len(arrivals) > len(delays))
            delays.append((arrivals[-1] - started) * 1000)
        figures["approval to platform p99 ms"] = p99(delays)
        ((entries,),) = shop.sql("SELECT count(*) FROM audit")
        figures["audit verify entries/s"] = entries / milliseconds(lambda: shop.run("audit", "verify")) * 1000
        shop.stop()
        figures["start ms"] = milliseconds(lambda: shop.start(sandbox=False))
        return figures


def large_batch():
    messages = [wire.whatsapp_message(f"1555{number:07}", "a long question " * 180) for number in range(1000)]
    body = wire.whatsapp_body([wire.whatsapp_change(messages=[message]) for message in messages])
    with load.new_shop() as shop:
        shop.start(sandbox=False)
        acknowledged = milliseconds(lambda: shop.post_whatsapp(body))
        routed = milliseconds(shop.settle)
        assert shop.settle() == 1000
    return {"MB": len(body) / 1e6, "acknowledged ms": acknowledged, "then routed ms": routed}


def measure(report):
    (batch,) = report.interleave({"One webhook of 1,000 updates": large_batch}).values()
    report.target("Its acknowledgement, ms", batch["acknowledged ms"], at_most=250)
    report.interleave(
        {f"{count:,} messages": lambda count=count: calls(count) for count in (10_000, 100_000)}
    )
