"""`classify`, `scan` and knowledge search, from the command line, at a usual size and at ten times that."""

import csv
import io
import itertools
import json
import random
import subprocess
import time

from tests.bench import load
from tests.bench.load import milliseconds, p99
from tests.support import datasets
from tests.support.peers import StandInModel
from tests.support.shop import BINARY, ROOT

LINES = 200_000
DIMENSIONS = 384


def lines_per_second(shop, command, texts, count):
    text = "".join(line + "\n" for line in itertools.islice(itertools.cycle(texts), count))
    return count / milliseconds(lambda: shop.run(command, stdin=text)) * 1000


def text_commands(repeat):
    """With `repeat`, each line is that many messages long."""
    messages = load.customer_texts()
    replies = [row["text"] for row in datasets.own_rows("figures-3.tsv")]
    with load.new_shop("empty") as shop:
        return {
            f"{command} lines/s": lines_per_second(
                shop, command, [" ".join([text] * repeat) for text in texts], LINES // repeat
            )
            for command, texts in (("classify", messages), ("scan", replies))
        }


def sentences():
    return [
        line
        for language in ("en", "zh")
        for line in (ROOT / f"config/languages/{language}/examples/other.txt").read_text().splitlines()
    ]


def passages(count):
    chance, pool = random.Random(1), sentences()

    def passage():
        start = chance.choice((0, len(pool) // 2))
        text = ""
        while len(text) < 320:
            text += pool[start + chance.randrange(len(pool) // 2)][:90] + ". "
        return f"# Item X{chance.randrange(count)}\n{text}\n"

    return {f"facts/{number}.md": "".join(passage() for _ in range(100)) for number in range(count // 100)}


def faq_entries(count):
    chance, pool, table = random.Random(1), sentences(), io.StringIO()
    rows = [(number, f"{chance.choice(pool)} X{number}", f"Answer {number}.") for number in range(count)]
    csv.writer(table).writerows([("id", "question", "answer"), *rows])
    return {"faq/all.csv": table.getvalue()}


def time_searches(shop):
    started = time.perf_counter()
    command = [BINARY, "-C", shop.folder, "kb", "search"]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1
    ) as search:

        def ask(question):
            search.stdin.write(question + "\n")
            return json.loads(search.stdout.readline())

        assert ask("when does item X7 ship")["hits"]
        loaded = time.perf_counter() - started
        times = [milliseconds(lambda: ask(question)) for question in load.customer_texts()[::8]]
        memory = load.megabytes(search.pid, "VmRSS")
    return {"load s": loaded, "search p99 ms": p99(times), "MB": memory}


def knowledge(files, embeddings=False):
    chance = random.Random(1)
    vectors = [[round(chance.gauss(0, 1), 3) for _ in range(DIMENSIONS)] for _ in range(997)]
    with load.new_shop("empty") as shop, StandInModel(
        None, embed=lambda text: vectors[hash(text) % 997]
    ) as model:
        shop.replace_knowledge(files)
        if embeddings:
            shop.configure(model={"url": model.url, "embeddings": "stand-in"}).run("kb", "search")
        return time_searches(shop)


def measure(report):
    speeds = report.interleave(
        {"Typical messages": lambda: text_commands(1), "Ten times as long": lambda: text_commands(10)}
    )
    for figure, value in speeds["Typical messages"].items():
        report.target(figure, value, at_least=30_000)

    for count, scale in ((10_000, 1), (100_000, 10)):
        chunks, entries = passages(count), faq_entries(count)
        plain, hybrid, faq = report.interleave(
            {
                f"{count:,} chunks, no model": lambda: knowledge(chunks),
                f"{count:,} chunks, embeddings (with the stand-in's call)": lambda: knowledge(
                    chunks, embeddings=True
                ),
                f"{count:,} FAQ entries": lambda: knowledge(entries),
            }
        ).values()
        report.target(
            "Search p99 with no model, ms",
            max(plain["search p99 ms"], faq["search p99 ms"]),
            at_most=2 * scale,
        )
        report.target("Search p99 with embeddings, ms", hybrid["search p99 ms"], at_most=10 * scale)
        report.target("Load, s", max(found["load s"] for found in (plain, hybrid, faq)), at_most=3 * scale)
