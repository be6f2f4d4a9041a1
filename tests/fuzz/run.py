"""./dev fuzz [--minutes N] [PARSER...]: runs libFuzzer on each parser, from seeds made here."""

import argparse
import io
import json
import os
import re
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import openpyxl

from tests.bench import load
from tests.e2e.test_writing import CLAIMS, FACTS, as_docx, data_lines
from tests.support import wire
from tests.support.shop import ROOT, SAMPLES

BUILD = ROOT / "build-fuzz"


def contents(folder, pattern):
    return [path.read_bytes() for path in sorted(folder.rglob(pattern)) if path.stat().st_size < 20_000]


def workbook():
    book = openpyxl.Workbook()
    for row in (["id", "question", "answer"], ["a", "When?", "At ten."]):
        book.active.append(row)
    book.active["A2"].hyperlink = "https://a.example"
    book.active["B2"].font = openpyxl.styles.Font(strike=True)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def audit_export():
    with load.new_shop() as shop:
        return shop.run("audit", "export").stdout


def seeds():
    briefs = [case["brief"] for case in data_lines("briefs-1.jsonl")]
    hours = "shop: {hours: 'Mon,Wed to Fri 10am-13:00, 16:00-2:00; Sun closed'}"
    statuses = "question,answer,status,Updated\nq,a,draft,1/2/2027\nr,b,live,"
    texts, starters = load.customer_texts()[::10], ROOT / "kb/starters"
    callbacks = [
        wire.wechat_xml("o1", "hi ]]> <Content>"),
        wire.wechat_xml("o1", MsgType="event", Event="CLICK"),
    ]
    callbacks += [json.dumps({"FromUserName": "o1", "MsgType": "voice"}), *contents(SAMPLES, "*.xml")]
    documents = [*contents(starters, "*.md"), "# When?\nAt ten.\n| a | b |\n|-|-|\n|1|2|"]
    body = {"type": "BODY", "text": "Hello {{1}}"}
    buttons = {
        "type": "BUTTONS",
        "buttons": [{"type": "URL", "text": "Go", "url": "https://a.example/{{1}}"}],
    }
    completion = {"choices": [{"finish_reason": "stop", "message": {"content": "<think></think>Hi"}}]}
    answers = [
        {"error": {"code": 131047}},
        {"errcode": 45015},
        {"messages": [{"id": "a"}]},
        {"components": [body, buttons]},
        {"keys": [{"kty": "RSA", "n": "uQ" * 171, "e": "AQAB"}]},
        {"keys": [{"kty": "EC", "crv": "P-256", "x": "A" * 43, "y": "A" * 43}]},
    ]
    settings = {
        "channels": {"a": wire.WHATSAPP, "b": wire.WECHAT},
        "shop": {"hours": "Mon-Sat 9am-17:00"},
        "model": {"timeout": "3s"},
    }
    lists = ['{"text": "hi", "price": true}', "price\thow much", "a\n# b\n"]
    return {
        "whatsapp": [load.whatsapp_request(1, "hi")[2], *contents(SAMPLES, "*.json")],
        "wechat": [*callbacks, wire.wechat_callback(callbacks[0])[1]],
        "message": texts,
        "figures": [*texts, "₹1,25,000.50 for 3-5 days on 2 Jan at 10:30", "两千五，打八折，डेढ़ लाख"],
        "model": [json.dumps(completion), "TYPO: a => b", CLAIMS, FACTS, *briefs],
        "markdown": [*documents, "# Where?\nOn @_a_ or\n#12, 3rd Cross\n1. Pack\n   - it"],
        "table": [*contents(starters, "*.csv"), workbook(), statuses, *lists],
        "office": [as_docx(CLAIMS), workbook()],
        "yaml": [json.dumps(settings), hours, *contents(starters, "style_card.yaml")],
        "platform": [*map(json.dumps, answers), "eyJhbGciOiJSUzI1NiJ9.e30.AAAA"],
        "audit": [audit_export()],
        "voice": [b"\x3c" + bytes(31)],
    }


def minutes_on_a_core(process):
    ticks = Path(f"/proc/{process.pid}/stat").read_text().split()[13:15]
    return sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK") / 60


def fuzz(parser, examples, given):
    corpus = BUILD / "corpus" / parser
    corpus.mkdir(parents=True, exist_ok=True)
    for number, example in enumerate(examples):
        (corpus / f"seed-{number}").write_bytes(example.encode() if isinstance(example, str) else example)
    with open(log := BUILD / f"{parser}.log", "w") as output:
        process = subprocess.Popen(
            [BUILD / "fuzz", corpus, "-max_len=8192", f"-timeout={given.timeout}", "-print_final_stats=1"],
            stderr=output,
            cwd=BUILD,
            env={**os.environ, "COUNTERSIGN_FUZZ": parser},
        )
        # libFuzzer's own limit goes by the clock, so a busy machine would shorten the run.
        while process.poll() is None and minutes_on_a_core(process) < given.minutes:
            time.sleep(1)
        process.send_signal(signal.SIGUSR1)
    outcome = f"FAILED; see {log}" if process.wait() else "no finding"
    runs = re.findall(r"executed_units: (\d+)", log.read_text(errors="replace"))
    print(f"{parser}: {', '.join(runs)} inputs, {outcome}", flush=True)
    return process.returncode


if __name__ == "__main__":
    options = argparse.ArgumentParser(prog="./dev fuzz")
    options.add_argument("parsers", nargs="*")
    options.add_argument("--minutes", type=float, default=10)
    options.add_argument("--timeout", type=int, default=20, help="seconds that one input may take")
    given, known = options.parse_args(), seeds()
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        failures = list(pool.map(lambda name: fuzz(name, known[name], given), given.parsers or known))
    sys.exit(any(failures))
