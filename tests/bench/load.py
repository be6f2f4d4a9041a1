"""Unique signed webhooks, and what is measured while they are sent."""

import contextlib
import functools
import itertools
import json
import os
import random
import re
import subprocess
import tempfile
import time
from pathlib import Path

from tests.support import wire
from tests.support.peers import Recorder
from tests.support.shop import ROOT, Shop, create_instance

CUSTOMERS = 20_000
CONNECTIONS = 64
BURST_SECONDS = 5


def customer_texts():
    """Mixed intents in five languages: the blind routing sets, and questions that the starter answers."""
    lines = [
        line for path in sorted(ROOT.glob("tests/data/price-*.tsv")) for line in path.read_text().splitlines()
    ]
    usual = [
        "What time do you open?",
        "Aapki dukaan kahan hai?",
        "क्या कार्ड चलेगा?",
        "hello",
        "thanks",
        "ok",
    ]
    return [line.split("\t")[2] for line in lines] + usual * (len(lines) // 12)


def whatsapp_update(customer, text, **fields):
    phone = f"1555{customer:07}"
    contacts = [
        {"profile": {"name": f"Customer {customer}"}, "wa_id": phone, "user_id": f"US.{customer:020}"}
    ]
    return wire.whatsapp_change(contacts=contacts, messages=[wire.whatsapp_message(phone, text, **fields)])


def whatsapp_request(customer, text):
    body = wire.whatsapp_body([whatsapp_update(customer, text)])
    return "/webhooks/shop", wire.whatsapp_headers(body), body


def wechat_request(customer, text):
    query, body = wire.wechat_callback(wire.wechat_xml(f"o{customer:027}", text))
    return "/webhooks/oa?" + query, {"Content-Type": "text/xml"}, body


def raw_requests(make_request):
    chance, texts = random.Random(1), customer_texts()
    while True:
        target, headers, body = make_request(chance.randrange(CUSTOMERS), chance.choice(texts))
        head = "".join(
            f"{name}: {value}\r\n" for name, value in {**headers, "Content-Length": len(body)}.items()
        )
        yield f"POST {target} HTTP/1.1\r\nHost: bench\r\n{head}\r\n".encode() + body


@functools.cache
def prepared(make_request):
    """A file of more requests than a burst can send."""
    file = tempfile.NamedTemporaryFile(dir=ROOT / "build")
    file.writelines(raw + b"\0" for raw in itertools.islice(raw_requests(make_request), 350_000))
    file.flush()
    os.sync()
    return file


def burst(port, make_request=whatsapp_request, scheme="http"):
    command = [
        "wrk",
        "-t1",
        f"-c{CONNECTIONS}",
        f"-d{BURST_SECONDS}s",
        "--timeout=30s",
        "-s",
        Path(__file__).with_name("replay.lua"),
    ]
    output = subprocess.run(
        [*command, f"{scheme}://127.0.0.1:{port}", "--", prepared(make_request).name],
        capture_output=True,
        check=True,
    )
    result = json.loads(output.stdout.splitlines()[-1])
    assert result["failed"] == 0, f"requests failed, or the prepared ones ran out: {result}"
    return result


def megabytes(pid, field):
    return int(re.search(field + r":\s+(\d+) kB", Path(f"/proc/{pid}/status").read_text())[1]) / 1024


@contextlib.contextmanager
def scratch_folder():
    # Beside the build, since /tmp may be memory, where fsync costs nothing.
    with tempfile.TemporaryDirectory(dir=ROOT / "build") as folder:
        yield Path(folder)
    # Or else the next case's fsyncs would wait for the disk to take these files back.
    os.sync()


@contextlib.contextmanager
def new_shop(starter="jewellery"):
    with scratch_folder() as folder:
        with contextlib.closing(Shop(folder / "shop", create_instance(folder / "shop", starter))) as shop:
            yield shop


def milliseconds(action):
    started = time.perf_counter()
    action()
    return (time.perf_counter() - started) * 1000


def p99(values):
    ranked = sorted(values)
    return ranked[int(len(ranked) * 0.99)]


def post_updates(shop, updates):
    updates = iter(updates)
    while batch := list(itertools.islice(updates, 1000)):
        assert shop.post_whatsapp(wire.whatsapp_body(batch)).status == 200
    return settle(shop)


def settle(shop):
    """Asks seldom, so as to leave the cores to the server."""
    while shop.get("/status")["backlog"]:
        time.sleep(0.05)
    return shop.settle()


@contextlib.contextmanager
def platform_for(shop):
    """Gives the times at which sends arrived."""
    arrivals = []

    def accept(_):
        arrivals.append(time.perf_counter())
        return 200, {"messages": [{"id": f"wamid.{time.time_ns()}"}]}

    with Recorder(accept) as platform:
        # These approvals come faster than a number's usual 80 a second.
        shop.settings["channels"]["shop"].update(api_url=platform.url, messages_per_second=1000)
        shop.configure()
        yield arrivals
