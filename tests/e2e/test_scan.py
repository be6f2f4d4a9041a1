import random

import pytest

from tests.support import datasets
from tests.support.shop import SAMPLES

SMALL = "zero one two three four five six seven eight nine ten eleven twelve thirteen".split()
SMALL += "fourteen fifteen sixteen seventeen eighteen nineteen".split()
TENS = "_ _ twenty thirty forty fifty sixty seventy eighty ninety".split()
HINDI = dict(
    zip(
        [1, 2, 3, 5, 9, 12, 25, 49, 75, 99],
        zip(
            "एक दो तीन पाँच नौ बारह पच्चीस उनचास पचहत्तर निन्यानवे".split(),
            "ek do teen paanch nau barah pachees unchas pachattar ninyanve".split(),
        ),
    )
)


def in_english(number, scales):
    for scale, name in scales:
        if number >= scale:
            return f"{in_english(number // scale, scales)} {name}" + (
                f" {in_english(number % scale, scales)}" if number % scale else ""
            )
    return (
        SMALL[number]
        if number < 20
        else TENS[number // 10] + (f"-{SMALL[number % 10]}" if number % 10 else "")
    )


def in_chinese(number, digits, places):
    for scale, name in zip((10000, 1000, 100, 10), places):
        if number >= scale:
            rest = number % scale
            gap = "零" if 0 < rest < scale // 10 else ""
            return (
                in_chinese(number // scale, digits, places)
                + name
                + gap
                + (in_chinese(rest, digits, places) if rest else "")
            )
    return digits[number]


def in_digits(chance, number):
    text = str(number)
    indian = ",".join(filter(None, [text[:-7], text[-7:-5], text[-5:-3], text[-3:]]))
    text = chance.choice([text, f"{number:,}", indian, text + ".00", "\u200b".join(text)])
    script = chance.choice(["0123456789", "०१२३४५६७८९", "０１２３４５６７８９", "٠١٢٣٤٥٦٧٨٩", "૦૧૨૩૪૫૬૭૮૯"])
    return text.translate(str.maketrans("0123456789", script))


def generated_amounts(chance):
    number = chance.choice(
        [chance.randrange(2, 1000), chance.randrange(1000, 10**7), chance.randrange(1, 100) * 1000]
    )
    wrappers = [
        "₹{}",
        "₹ {}",
        "Rs. {}",
        "{}rs",
        "{}/-",
        "${}",
        "{} USD",
        "{}元",
        "{}块",
        "￥{}",
        "{} रुपये",
        "INR {}",
    ]
    yield chance.choice(wrappers).format(in_digits(chance, number)), number
    yield in_english(
        number, [(10**6, "million"), (1000, "thousand"), (100, "hundred")]
    ) + " dollars", number
    yield in_english(
        number, [(10**5, "lakh"), (1000, "thousand"), (100, "hundred")]
    ).title() + " rupees", number
    yield in_chinese(number, "零一二三四五六七八九", "万千百十") + "元", number
    yield in_chinese(number, "零壹貳叁肆伍陸柒捌玖", "萬仟佰拾") + "圓", number
    lakhs, thousands, rest = chance.choices(list(HINDI), k=3)
    for script, names in enumerate(["{} लाख {} हज़ार {} रुपये", "{} lakh {} hazaar {} rupaye"]):
        yield names.format(
            *(HINDI[part][script] for part in (lakhs, thousands, rest))
        ), lakhs * 10**5 + thousands * 1000 + rest
    tenths = chance.randrange(11, 999)
    yield from [
        (f"{tenths / 10}k", tenths * 100),
        (f"{tenths / 10}L", tenths * 10**4),
        (f"{tenths / 10}万", tenths * 1000),
    ]


def test_generated_amounts_in_every_notation(idle):
    chance = random.Random(7)
    cases = [case for _ in range(300) for case in generated_amounts(chance)]
    for (text, value), found in zip(
        cases, idle.lines("scan", [f"Well, {text}; thanks" for text, _ in cases]), strict=True
    ):
        assert [(one["kind"], round(one["value"]), one["text"]) for one in found["figures"]] == [
            ("money", value, text)
        ]


def test_kinds_and_values(idle):
    cases = {
        "dedh lakh": ("money", 150000),
        "ढाई हज़ार": ("money", 2500),
        "两千五": ("money", 2500),
        "一万二": ("money", 12000),
        "壹佰": ("money", 100),
        "saadhe teen sau": ("money", 350),
        "the price is 640": ("money", 640),
        "三块五": ("money", 3.5),
        "2 tola": ("weight", 2),
        "一斤半": ("weight", 750),
        "sava do kilo": ("weight", 2250),
        "八五折": ("percent", 15),
        "百分之五": ("percent", 5),
        "满200减30": ("percent", 0),
        "half price": ("percent", 0),
        "buy one get one": ("percent", 0),
        "free shipping": ("percent", 0),
        "包邮": ("percent", 0),
        "two weeks": ("duration", 14),
        "1 hour 30 minutes": ("duration", 5400),
        "5 March 2027": ("date", 20270305),
        "2027年3月5日": ("date", 20270305),
        "05/03/2027": ("date", 20270305),
        "8:30 pm": ("time", 1230),
        "下午三点半": ("time", 930),
        "三盒": ("quantity", 3),
        "22k gold": ("quantity", 22),
        "12 Example Lane": ("number", 12),
    }
    found = [[(one["kind"], one["value"]) for one in line["figures"]] for line in idle.lines("scan", cases)]
    assert dict(zip(cases, found)) == {text: [expected] for text, expected in cases.items()}


def test_ordinary_wording_is_no_figure(idle):
    ordinary = [
        "one moment",
        "确认一下",
        "ek baar",
        "do you",
        "bata do",
        "十分感谢",
        "千万别着急",
        "feel free to ask",
        "this is a good one",
        "एक बार देखिए",
    ]
    assert idle.lines("scan", ordinary) == [{"figures": []}] * len(ordinary)


def test_long_and_broken_lines_are_answered(idle):
    lines = [piece * 20_000 for piece in ("one ", "1,", "万", "₹", "1-", "free ", "| price ")] + [
        "",
        "\x00\x02",
    ]
    assert len(idle.lines("scan", lines)) == len(idle.lines("classify", lines)) == len(lines)


@pytest.mark.parametrize("name", sorted(path.name for path in datasets.ROOT.glob("tests/data/figures-*.tsv")))
def test_the_model_written_sets(idle, name):
    scores = datasets.figure_scores(idle, datasets.own_rows(name))
    assert scores["money"] >= 99.5 and scores["rest"] >= 98 and scores["none"] <= 3, scores


@pytest.mark.skipif(not SAMPLES.exists(), reason="the public samples are not beside this checkout")
def test_the_public_set(idle):
    scores = datasets.figure_scores(idle, datasets.public_rows("amounts.jsonl"))
    assert scores["money"] >= 99.5 and scores["rest"] >= 98, scores
