"""Unique signed webhooks, and what is measured while they are sent."""

import contextlib
import json
import random
import re
import subprocess
import tempfile
from pathlib import Path

from tests.support import wire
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


def whatsapp_request(customer, text):
    phone = f"1555{customer:07}"
    contacts = [
        {"profile": {"name": f"Customer {customer}"}, "wa_id": phone, "user_id": f"US.{customer:020}"}
    ]
    body = wire.whatsapp_body(
        [wire.whatsapp_change(contacts=contacts, messages=[wire.whatsapp_message(phone, text)])]
    )
    return "/webhooks/shop", wire.whatsapp_headers(body), body


def wechat_request(customer, text):
    query, body = wire.wechat_callback(wire.wechat_xml(f"o{customer:027}", text))
    return "/webhooks/oa?" + query, {"Content-Type": "text/xml"}, body


def write_requests(path, make_request, count):
    chance, texts = random.Random(1), customer_texts()
    with open(path, "wb") as output:
        for _ in range(count):
            target, headers, body = make_request(chance.randrange(CUSTOMERS), chance.choice(texts))
            head = "".join(
                f"{name}: {value}\r\n" for name, value in {**headers, "Content-Length": len(body)}.items()
            )
            output.write(f"POST {target} HTTP/1.1\r\nHost: bench\r\n{head}\r\n".encode() + body + b"\0")
    return path


def burst(port, requests, scheme="http"):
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
        [*command, f"{scheme}://127.0.0.1:{port}", "--", requests], capture_output=True, check=True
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


@contextlib.contextmanager
def new_shop(starter="jewellery"):
    with scratch_folder() as folder:
        with contextlib.closing(Shop(folder / "shop", create_instance(folder / "shop", starter))) as shop:
            yield shop
