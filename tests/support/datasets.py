"""The labelled sets, and how the product scores on them."""

import csv
import io
import json
from collections import defaultdict

from tests.support.shop import ROOT, SAMPLES


def own_rows(name):
    header, *lines = (ROOT / "tests/data" / name).read_text().splitlines()
    return [dict(zip(header.split("\t"), line.split("\t"))) for line in lines]


def public_rows(name):
    rows = map(json.loads, (SAMPLES / "language" / name).read_text().splitlines())
    return [{**row, "text": row["text"].replace("\n", " "), "language": row["lang"]} for row in rows]


def percent(flags):
    return 100 * sum(flags) / len(flags)


def price_scores(shop, rows):
    """Recall and false alarms, by language."""
    flagged = defaultdict(lambda: ([], []))
    for row, found in zip(rows, shop.lines("classify", [row["text"] for row in rows]), strict=True):
        flagged[row["language"]][0 if row.get("price", row.get("label") == "1") else 1].append(found["price"])
    return {language: (percent(price), percent(other)) for language, (price, other) in flagged.items()}


def figure_scores(shop, rows):
    """The share of texts in which a figure is found: for money, for the other kinds, and for none."""
    flagged = defaultdict(list)
    for row, found in zip(rows, shop.lines("scan", [row["text"] for row in rows]), strict=True):
        flagged[row["kind"] if row["kind"] in ("money", "none") else "rest"].append(bool(found["figures"]))
    return {group: percent(flags) for group, flags in flagged.items()}


def faq_scores(shop, name):
    """In-scope top-1 and overall accuracy, with the set's training rows as the only knowledge."""
    rows = public_rows(f"faq-{name}.jsonl")
    table = io.StringIO()
    examples = [(row["id"], row["text"], "An answer.") for row in rows if row["split"] == "train"]
    csv.writer(table).writerows([("id", "question", "answer"), *examples])
    shop.replace_knowledge({"faq/set.csv": table.getvalue()})
    queries = [row for row in rows if row["split"] == "test"]
    pairs = list(zip(queries, shop.lines("kb search", [row["text"] for row in queries]), strict=True))
    top_1 = percent([found["hits"][0]["id"] == row["id"] for row, found in pairs if row["id"]])
    return top_1, percent([found["faq"] == row["id"] for row, found in pairs])
