"""The features that no other part times, at a usual size and at ten times that. The model answers at once."""

import csv
import functools
import io
import itertools
import random
import time

from tests.bench import language, load
from tests.bench.load import milliseconds
from tests.e2e.test_alerts import with_hook
from tests.e2e.test_writing import BRIEF, finish, start_copy
from tests.support import datasets
from tests.support.peers import Recorder, StandInModel
from tests.support.shop import wait_for

THINGS = "ring chain bangle anklet pendant brooch locket necklace pearl ruby emerald diamond opal".split()


def call_time(shop, *call):
    def succeed():
        answer = shop.api(*call)
        assert answer.status in (200, 201), answer.body[:500]

    return milliseconds(succeed)


def job_time(shop, start):
    def succeed():
        job = finish(shop, start())
        assert job["state"] == "done", job["note"]

    return milliseconds(succeed)


def customers_write(shop, count, text, first=0, **fields):
    load.post_updates(shop, (load.whatsapp_update(first + n, text, **fields) for n in range(count)))


def replies_with_figures():
    return [row["text"] for row in datasets.own_rows("figures-4.tsv")]


def knowledge_and_wording(scale):
    chance, questions, answers, table = (
        random.Random(3),
        language.sentences(),
        replies_with_figures(),
        io.StringIO(),
    )
    rows = [
        (n, f"{chance.choice(questions)} X{n}", f"{chance.choice(answers)} X{n}") for n in range(1000 * scale)
    ]
    csv.writer(table).writerows([("id", "question", "answer"), *rows])
    text = "\n".join(chance.choices(answers + questions[::2], k=400 * scale))[: 20_000 * scale]
    with load.new_shop() as shop:
        upload = "/files/upload?path=kb/faq/more.csv"
        return {
            "upload 1,000 FAQ entries": call_time(
                shop.start(sandbox=False), "POST", upload, table.getvalue().encode()
            ),
            "search them": call_time(shop, "GET", "/kb/entries?q=ring"),
            "try a question": call_time(shop, "POST", "/kb/try", {"question": questions[0]}),
            "check them": call_time(shop, "GET", "/kb/check"),
            "check them, by command": milliseconds(lambda: shop.run("kb", "check")),
            "their review list": call_time(shop, "GET", "/kb/review"),
            "wording of 20,000 characters": job_time(
                shop, lambda: shop.api("POST", "/jobs/wording", {"text": text})
            ),
            "the same, by command": milliseconds(lambda: shop.run("wording", stdin=text, check=False)),
        }


def with_a_model(scale):
    chance = random.Random(3)

    def reply(_):
        return "See the " + ", ".join(chance.sample(THINGS, 4))

    with load.new_shop() as shop, StandInModel(reply) as model:
        shop.configure(model={"url": model.url, "chat": "stand-in", "calls_per_minute": 10_000})
        shop.start(sandbox=False)
        pairs = itertools.islice(itertools.permutations(THINGS, 3), 50 * scale)
        asked = [
            load.whatsapp_update(n, "Do you make a %s with %s or %s?" % one) for n, one in enumerate(pairs)
        ]
        figures = {
            "50 drafts by the model": milliseconds(lambda: load.post_updates(shop, asked)),
            "2 copy variants": job_time(shop, lambda: start_copy(shop, 2 * scale)),
            "2 copy variants, by command": milliseconds(
                lambda: shop.run("copy", BRIEF, "--count", 2 * scale)
            ),
            "the digest's 50 summaries": job_time(shop, lambda: shop.api("POST", "/jobs/summaries", {})),
        }
        assert shop.sql("SELECT count(*) FROM drafts WHERE origin = 'model'")[0][0] >= 25 * scale
        return figures


def rates_and_alerts(scale):
    count = 100 * scale
    with load.new_shop() as shop, Recorder(lambda _: (200, {})) as target, load.platform_for(shop):
        with_hook(shop, target).start(sandbox=False)

        def alert():
            customers_write(shop, count, "What is today's gold rate?")
            wait_for(lambda: not shop.sql("SELECT 1 FROM alerts"))

        figures = {"100 price questions, to the last alert": milliseconds(alert)}
        rate = {"value": "7,250", "unit": "INR/g"}
        figures["set the rate that they wait for"] = call_time(shop, "PUT", "/rates/gold_22k", rate)
        for item in shop.conversations():
            assert shop.approve(shop.get(f"/conversations/{item['id']}")).status == 200
        figures["wording of those 100 replies"] = job_time(
            shop, lambda: shop.api("POST", "/jobs/wording", {})
        )
        return figures


def files_and_retention(scale):
    content, long_ago = b"%PDF" * 250_000 * scale, str(int(time.time()) - 40 * 86400)
    with load.new_shop() as shop:
        customers_write(shop.start(sandbox=False), 1, "Do you have anklets?")
        headers = {"Authorization": "Bearer " + shop.tokens["desk"], "Content-Type": "application/pdf"}
        figures = {
            "attach a file of 1 MB": call_time(
                shop, "POST", "/conversations/1/media?filename=a.pdf", content, headers
            ),
            "download it": call_time(shop, "GET", "/media/1"),
            "sign in": milliseconds(lambda: shop.sign_in("desk").session),
        }
        customers_write(shop, 1000 * scale, "What time do you open?", first=1, timestamp=long_ago)
        shop.stop().configure(retention={"messages": "30d"})

        def expire():
            shop.start(sandbox=False)
            wait_for(lambda: not shop.sql("SELECT 1 FROM conversations WHERE id > 1 AND phone <> '' LIMIT 1"))

        figures["start, and retention erases 1,000 customers"] = milliseconds(expire)
        return figures


def every_feature(scale):
    parts = (knowledge_and_wording, with_a_model, rates_and_alerts, files_and_retention)
    return {name: value for part in parts for name, value in part(scale).items()}


def measure(report):
    cases = {"Usual, ms": 1, "Ten times that, ms": 10}
    usual, large = report.interleave(
        {name: functools.partial(every_feature, scale) for name, scale in cases.items()}
    ).values()
    # Twice what the job itself grew by leaves room for noise, and none for a square.
    report.target("Steepest growth, times", max(large[name] / usual[name] for name in usual), at_most=20)
