"""./dev fuzz [--minutes N] [FAMILY...]: runs libFuzzer on each family of parsers, from seeds made here."""

import argparse
import io
import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import openpyxl

from tests.bench import load
from tests.e2e.test_writing import CLAIMS, as_docx
from tests.support import wire
from tests.support.shop import ROOT, SAMPLES

BUILD = ROOT / "build-fuzz"


def contents(folder, pattern):
    return [path.read_bytes() for path in sorted(folder.rglob(pattern)) if path.stat().st_size < 20_000]


def workbook():
    book = openpyxl.Workbook()
    for row in (["id", "question", "answer"], ["a", "When?", "At ten."]):
        book.active.append(row)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def audit_export():
    with load.new_shop() as shop:
        return shop.run("audit", "export").stdout


def seeds():
    """For each family, a list for each of its parsers, in the order of parsers.cpp."""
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
    answers = [completion, {"error": {"code": 131047}}, {"errcode": 45015}, {"messages": [{"id": "a"}]}]
    return {
        "webhooks": [
            [load.whatsapp_request(1, "hi")[2], *contents(SAMPLES, "*.json")],
            callbacks,
            [wire.wechat_callback(callbacks[0])[1]],
        ],
        "text": [
            texts,
            [*texts, "₹1,25,000.50 for 3-5 days on 2 Jan at 10:30", "两千五，打八折，डेढ़ लाख"],
            ["TYPO: a => b", CLAIMS],
        ],
        "files": [
            documents,
            documents,
            [*contents(starters, "*.csv"), workbook()],
            [as_docx(CLAIMS), workbook()],
            ['{"text": "hi", "price": true}', "price\thow much"],
            ["a\n# b\n"],
            [
                json.dumps(
                    {
                        "channels": {"a": wire.WHATSAPP, "b": wire.WECHAT},
                        "shop": {"hours": "Mon-Sat 9:00-17:00"},
                        "model": {"timeout": "3s"},
                    }
                )
            ],
            contents(starters, "style_card.yaml"),
        ],
        "answers": [
            list(map(json.dumps, answers)),
            [json.dumps({"components": [body, buttons]})],
            [audit_export()],
            ["eyJhbGciOiJSUzI1NiJ9.e30.AAAA"],
            [b"\x3c" + bytes(31)],
        ],
    }


def fuzz(family, parsers, minutes):
    corpus = BUILD / "corpus" / family
    corpus.mkdir(parents=True, exist_ok=True)
    for index, examples in enumerate(parsers):
        for number, example in enumerate(examples):
            (corpus / f"seed-{index}-{number}").write_bytes(
                bytes([index]) + (example.encode() if isinstance(example, str) else example)
            )
    limits = [f"-max_total_time={int(minutes * 60)}", "-max_len=8192", "-timeout=20", "-print_final_stats=1"]
    with open(log := BUILD / f"{family}.log", "w") as output:
        done = subprocess.run(
            [BUILD / "fuzz", corpus, *limits],
            stderr=output,
            cwd=BUILD,
            env={**os.environ, "COUNTERSIGN_FUZZ": family},
        )
    runs = re.findall(r"executed_units: (\d+)", log.read_text(errors="replace"))
    print(
        f"{family}: {', '.join(runs)} inputs, {f'FAILED; see {log}' if done.returncode else 'no finding'}",
        flush=True,
    )
    return done.returncode


if __name__ == "__main__":
    options = argparse.ArgumentParser(prog="./dev fuzz")
    options.add_argument("families", nargs="*")
    options.add_argument("--minutes", type=float, default=10)
    given, known = options.parse_args(), seeds()
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        sys.exit(
            any(
                list(
                    pool.map(
                        lambda family: fuzz(family, known[family], given.minutes), given.families or known
                    )
                )
            )
        )
