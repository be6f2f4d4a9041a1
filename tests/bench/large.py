"""Every call and command, with 100,000 messages and with a million."""

import contextlib
import functools
import hashlib
import itertools
import multiprocessing
import os
import random
import shutil
import sqlite3
import subprocess
import time
from urllib.parse import quote

from tests.bench import latency, load, webhooks
from tests.support.shop import BINARY, Shop, countersign, wait_for

SIZES = (100_000, 1_000_000)
SAMPLES = 200
SEARCHES = ["Customer 4242", "+1 555 000 1234", "gold", "ring price", "多少钱", "退款", "कीमत", "okapi", "ha"]
REPORTS = ["quality", "escalations", "teaching", "usage", "digest", "digest?from={month_ago}"]
REPORTS += ["quality?channel=shop", "teaching?channel=oa", "digest?from={month_ago}&channel=shop"]
LOG_ENTRIES = 5_000_000
LOG_FILTERS = ["", "cursor=2000000", "kind=user_added", "person=sales", "customer=15550000042", "channel=oa"]
LOG_FILTERS += [
    "channel=shop&kind=draft_prepared",
    "until=2020-01-01",
    "credential=token&kind=message_received",
]


def wait_until_indexed(shop):
    while shop.sql("SELECT (SELECT max(seq) FROM audit) - entries_indexed FROM instance") != [(0,)]:
        time.sleep(0.2)


@contextlib.contextmanager
def filled(count):
    """Ten messages to a customer over the last 25 days, and a reply's measures for every second one."""
    chance, texts, now = random.Random(2), load.customer_texts(), int(time.time())
    with load.new_shop() as shop:
        ages = ((n, 25 * 86400 * (count - n) // count) for n in range(count))
        updates = (
            load.whatsapp_update(n * 7919 % (count // 10), chance.choice(texts), timestamp=str(now - age))
            for n, age in ages
        )
        assert load.post_updates(shop.start(sandbox=False), updates) == count
        wait_until_indexed(shop)
        size = sum(path.stat().st_size for path in (shop.stop().folder / "data").rglob("*"))
        # Approving so many through the API would take most of an hour.
        shop.sql(
            """INSERT INTO replies SELECT at, 2 + id % 2 * (id % 3), id % 3 = 0, 80, max(0, id % 16 - 8),
            id % 9973, id % 997, 'shop', id, '', 0, 1 FROM messages WHERE id % 2 = 0"""
        )
        yield shop, size / count


@contextlib.contextmanager
def copy_of(original):
    with load.scratch_folder() as folder:
        with contextlib.closing(
            Shop(shutil.copytree(original.folder, folder / "shop"), original.tokens)
        ) as shop:
            os.sync()
            yield shop


def call_times(shop, paths):
    return [load.milliseconds(lambda: shop.get(path)) for path in paths]


def staff_calls(shop, arrivals):
    recent = shop.sql(f"SELECT DISTINCT conversation_id FROM messages ORDER BY id DESC LIMIT {2 * SAMPLES}")
    paths = [f"/conversations/{id}" for (id,) in recent]
    queues = ["mine", "to_approve", "sales", "front_desk", "blocked", "attention", "done", "all"]
    lists = [f"/conversations?queue={queue}" for queue in queues] + ["/queues", "/status"]
    figures = {
        "inbox p99 ms": load.p99(call_times(shop, lists * 20)),
        "conversation p99 ms": load.p99(call_times(shop, paths)),
        "search p99 ms": load.p99(call_times(shop, [f"/conversations?q={quote(q)}" for q in SEARCHES] * 12)),
    }
    approvals, deliveries = [], []
    for chat in [chat for chat in map(shop.get, paths) if chat["opted_out"] != "everything"][:SAMPLES]:
        chat, started = shop.draft(chat, "Thank you for waiting."), time.perf_counter()
        approvals.append(load.milliseconds(lambda: latency.require_ok(shop.approve(chat))))
        wait_for(lambda: len(arrivals) > len(deliveries))
        deliveries.append((arrivals[-1] - started) * 1000)
    return {
        **figures,
        "approve p99 ms": load.p99(approvals),
        "approval to platform p99 ms": load.p99(deliveries),
    }


def reports(shop):
    month_ago = time.strftime("%Y-%m-%d", time.gmtime(time.time() - 29 * 86400))
    paths = {name: "/reports/" + name.format(month_ago=month_ago) for name in REPORTS}
    figures = {f"report {name} ms": call_times(shop, [path])[0] for name, path in paths.items()}
    for name in ("quality", "escalations", "teaching", "usage", "digest"):
        run = functools.partial(shop.run, "report", name, "--from", month_ago)
        figures[f"report {name} of 30 days, by command ms"] = load.milliseconds(run)
    figures["digest of a day, by command ms"] = load.milliseconds(lambda: shop.run("digest"))
    requests = load.raw_requests(load.whatsapp_request)

    def steady_p99():
        prepared = list(itertools.islice(requests, 5 * latency.RATE))
        return load.p99(latency.send_steadily(shop.webhook_port, iter(prepared), latency.RATE)[1])

    def read_again_and_again():
        while True:
            call_times(shop, paths.values())

    figures["acknowledgement without reports p99 ms"] = steady_p99()
    (reader := multiprocessing.Process(target=read_again_and_again)).start()
    figures["acknowledgement during reports p99 ms"] = steady_p99()
    reader.kill()
    return figures


def command(shop, *arguments, output=subprocess.DEVNULL):
    """Gives its seconds and its peak memory in MB."""
    started, peak = time.perf_counter(), 0
    with subprocess.Popen(
        [BINARY, "-C", shop.folder, *arguments], stdout=output, stderr=subprocess.DEVNULL
    ) as run:
        while run.poll() is None:
            with contextlib.suppress(TypeError):
                peak = load.megabytes(run.pid, "VmHWM")
            time.sleep(0.01)
    assert run.returncode == 0, arguments
    return time.perf_counter() - started, peak


def the_log(shop):
    ((entries,),) = shop.sql("SELECT max(seq) FROM audit")
    exported, key = shop.folder / "log.jsonl", shop.folder / "key.pem"
    key.write_text(shop.run("audit", "key").stdout)
    with open(exported, "wb") as output:
        runs = {"export": command(shop, "audit", "export", output=output)}
    runs["verify an export"] = command(shop, "audit", "verify", exported, "--key", key)
    runs["verify"] = command(shop, "audit", "verify")
    figures = {f"{name}, entries/s": entries / seconds for name, (seconds, _) in runs.items()}
    return {**figures, "their peak MB": max(peak for _, peak in runs.values())}


def every_call(original):
    with copy_of(original) as shop, load.platform_for(shop) as arrivals:
        figures = {"start ms": load.milliseconds(lambda: shop.start(sandbox=False))}
        figures |= staff_calls(shop, arrivals) | reports(shop)
        wait_until_indexed(shop)
        return figures | webhooks.whole_job(shop.stop().start(sandbox=False))


def slow_chores(original):
    with copy_of(original) as shop:
        figures = the_log(shop)
        figures["backup s"] = command(shop, "backup", shop.folder.parent / "backup")[0]
        restore = ["-C", shop.folder.parent / "restored", "restore", shop.folder.parent / "backup"]
        figures["restore s"] = load.milliseconds(lambda: countersign(*restore)) / 1000
        shop.start(sandbox=False)
        for action, method in (("export", "GET"), ("erase", "POST")):
            call = functools.partial(shop.api, method, f"/conversations/42/{action}")
            figures[f"{action} a customer ms"] = load.milliseconds(lambda: latency.require_ok(call()))
        return figures


def log_pages(shop):
    """Lengthens the chain with entries of a kind that has no rows of its own."""
    with contextlib.closing(sqlite3.connect(shop.folder / "data/countersign.db")) as db, db:
        ((last, head),) = db.execute("SELECT seq, hash FROM audit ORDER BY seq DESC LIMIT 1")
        at = time.strftime("%Y-%m-%dT%H:%M:%S.000Z", time.gmtime())
        for seq in range(last + 1, LOG_ENTRIES + 1):
            entry = f'{{"seq":{seq},"at":"{at}","kind":"escalation_renewed","by":null,'
            entry += f'"conversation":{seq % 100_000 + 1},"details":{{"escalation":{seq},"reason":"quote"}}}}'
            head = hashlib.sha256(head + entry.encode()).digest()
            db.execute("INSERT INTO audit VALUES (?, ?, ?)", (seq, entry, head))
    wait_until_indexed(shop.start(sandbox=False))
    return max(call_times(shop, [f"/audit?{query}" for query in LOG_FILTERS] * 3))


def measure(report):
    with filled(SIZES[0]) as (usual, _), filled(SIZES[1]) as (large, disk):
        cases = {f"{size:,}": shop for size, shop in zip(SIZES, (usual, large))}
        calls = {name: functools.partial(every_call, shop) for name, shop in cases.items()}
        empty, _, full = report.interleave({"Empty": webhooks.whatsapp, **calls}).values()
        slowest = max(full[f"{name} p99 ms"] for name in ("inbox", "conversation", "approve"))
        report.target("Slowest staff call p99, ms", slowest, at_most=20)
        report.target("Search p99, ms", full["search p99 ms"], at_most=100)
        report.target("Approval to platform p99, ms", full["approval to platform p99 ms"], at_most=10)
        for rate in ("acknowledged/s", "routed and drafted/s"):
            report.target(f"{rate}, % of an empty database's", 100 * full[rate] / empty[rate], at_least=80)
        report.target("Memory at full load, MB", full["peak MB"], at_most=150)
        report.target("Start, ms", full["start ms"], at_most=1000)
        report.target("Disk, bytes a message", disk, at_most=2000)
        report_times = [figure for name, figure in full.items() if name.startswith("report ")]
        report.target("Slowest report, ms", max(report_times), at_most=300)
        chores = {name: slow_chores(shop) for name, shop in cases.items()}
        report.table(
            {key: {name: chores[name][key] for name in cases} for key in chores[f"{SIZES[0]:,}"]}, list(cases)
        )
        report.target(
            "Verification, entries/s", chores[f"{SIZES[1]:,}"]["verify, entries/s"], at_least=200_000
        )
        report.target(f"Slowest log page at {LOG_ENTRIES:,} entries, ms", log_pages(large), at_most=50)
