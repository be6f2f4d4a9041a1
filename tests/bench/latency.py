"""How long things take at a steady rate, and during a flood."""

import contextlib
import itertools
import selectors
import socket
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor

from tests.bench import load

RATE, SECONDS = 1000, 20


def send_steadily(port, requests, rate, on_turn=lambda now: None):
    """Gives when each was due and how long its answer took from then, so a stall cannot hide its queue."""
    free = [socket.create_connection(("127.0.0.1", port)) for _ in range(load.CONNECTIONS)]
    due, delays, upcoming = [], [], next(requests)
    with selectors.SelectSelector() as waiting:
        started = time.perf_counter()
        while upcoming or waiting.get_map():
            while upcoming and free and (next_due := started + len(due) / rate) <= time.perf_counter():
                due.append(next_due)
                free[0].sendall(upcoming)
                waiting.register(free.pop(0), selectors.EVENT_READ, next_due)
                upcoming = next(requests, None)
            for key, _ in waiting.select(max(0.0002, started + len(due) / rate - time.perf_counter())):
                assert key.fileobj.recv(4096).startswith(b"HTTP/1.1 200")
                delays.append((time.perf_counter() - key.data) * 1000)
                free.append(waiting.unregister(key.fileobj).fileobj)
            on_turn(time.perf_counter())
    for link in free:
        link.close()
    return due, delays


def steady():
    requests = list(itertools.islice(load.raw_requests(load.whatsapp_request), RATE * SECONDS))
    with load.new_shop() as shop, contextlib.closing(
        sqlite3.connect(shop.folder / "data/countersign.db")
    ) as db:
        drafted = []

        # A message and its draft are one transaction, and messages are stored in order.
        def look(now):
            drafted.extend(
                [now] * (db.execute("SELECT received FROM instance").fetchall()[0][0] - len(drafted))
            )

        due, delays = send_steadily(shop.start(sandbox=False).webhook_port, iter(requests), RATE, look)
        while len(drafted) < len(due):
            look(time.perf_counter())
    ready = load.p99((done - sent) * 1000 for sent, done in zip(due, drafted))
    return {"acknowledgement p99 ms": load.p99(delays), "draft ready p99 ms": ready}


def flood():
    with load.new_shop() as shop, load.platform_for(shop), ThreadPoolExecutor() as pool:
        waiting = (load.whatsapp_update(load.CUSTOMERS + n, "What time do you open?") for n in range(300))
        load.post_updates(shop.start(sandbox=False), waiting)
        chats = [shop.get(f"/conversations/{item['id']}") for item in shop.conversations()]
        load.prepared(load.whatsapp_request)
        burst, approvals, lists = pool.submit(load.burst, shop.webhook_port), [], []
        while shop.get("/status")["backlog"] < 1000:
            time.sleep(0.01)
        while chats and not burst.done():
            approvals.append(load.milliseconds(lambda: require_ok(shop.approve(chats.pop()))))
            lists.append(load.milliseconds(lambda: shop.get("/conversations?queue=sales")))
            time.sleep(0.015)
        rate = burst.result()["answered"] / burst.result()["seconds"]
    return {"acknowledged/s": rate, "approve p99 ms": load.p99(approvals), "inbox p99 ms": load.p99(lists)}


def require_ok(answer):
    assert answer.status == 200, answer.body


def measure(report):
    calm, busy = report.interleave({f"{RATE:,} a second": steady, "A full-rate flood": flood}).values()
    report.target("Steady acknowledgement p99, ms", calm["acknowledgement p99 ms"], at_most=10)
    report.target("Steady draft ready p99, ms", calm["draft ready p99 ms"], at_most=50)
    report.target(
        "Staff calls in a flood, p99, ms", max(busy["approve p99 ms"], busy["inbox p99 ms"]), at_most=100
    )
