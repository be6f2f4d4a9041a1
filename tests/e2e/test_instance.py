"""Settings, files and the database, as an owner meets them."""

import json

import pytest

from tests.support import wire
from tests.support.shop import countersign


@pytest.mark.parametrize(
    "text, expected",
    [
        (
            "sending:\n  undo_secnds: 3\n",
            "settings.yaml:2: unknown key `undo_secnds`; did you mean `undo_seconds`?",
        ),
        ("\n\nWebhook: {}\n", "settings.yaml:3: unknown key `Webhook`; did you mean `webhooks`?"),
        (
            "sending:\n  undo_seconds: soon\n",
            "settings.yaml:2: `sending.undo_seconds` must be a whole number",
        ),
        ("sending: {}\nsending: {}\n", "settings.yaml:2: `sending` is given twice"),
        (
            "admin:\n  listen: 127.0.0.1:99999\n",
            "settings.yaml:2: `admin.listen` must be an IP address and a port",
        ),
        ("shop:\n  time_zone: Mumbai\n", "settings.yaml:2: `shop.time_zone` must be a time zone"),
        (
            "channels:\n  a:\n    type: line\n",
            "settings.yaml:3: `type` of `a` must be one of: whatsapp, wechat",
        ),
        ("channels:\n  a:\n    type: wechat\n", "settings.yaml:2: `app_id` of `a` is missing"),
        ("channels:\n  a: {type: wechat, app_secret:hunter2}\n", "`app_secret` needs a colon and a space"),
        ("model:\n  api_key: ${hunter2}\n", "settings.yaml:2: `model.api_key` would be taken literally"),
        ("model:\n  url: https://a.example/v1\n", "no model is named; add `model.chat`"),
        ("digest: {evening: '8:00'}\n", "`digest.evening` is before `digest.morning`"),
        ("admin: {listen: '127.0.0.1:8080'}\n", "is the same as `webhooks.listen`"),
        ("webhooks: {public_url: 'https://a.example/webhooks/shop'}\n", "must end before /webhooks"),
        ("model:\n  url: http://example.com/v1\n", "`model.url` must be an https URL"),
        ("retention: {messages: 6M}\n", "`retention.messages` must be a number of days"),
        ("retention: {media: 6m}\n", "could mean months or minutes"),
        ("shop:\ntime_zone: UTC\n", "settings.yaml:2: `time_zone` belongs under a heading, such as `shop`"),
        ("admin: {\n", "not valid YAML"),
        ("admin: &a {}\nshop: {<<: *a}\n", "settings.yaml:2: merging with `<<` is not supported"),
        ("admin: " + "[" * 5000, "settings.yaml:1: its lists or entries are nested too deeply"),
    ],
)
def test_a_wrong_setting_names_its_place(idle, text, expected):
    idle.write("config/settings.yaml", text)
    refused = idle.run("serve", check=False)
    assert refused.returncode == 1 and expected in refused.stderr and "hunter2" not in refused.stderr


def test_secrets_come_from_the_environment_or_a_file(idle):
    idle.write("secret.txt", wire.WECHAT["aes_key"] + "\r\n")
    idle.settings["channels"]["oa"]["aes_key"] = {"file": "secret.txt"}
    idle.settings["channels"]["shop"]["app_secret"] = {"env": "SHOP_SECRET"}
    shop = idle.configure()
    assert shop.run("token", "create", "admin").stdout.startswith("cs_")
    assert "SHOP_SECRET, which is missing" in shop.run("serve", check=False).stderr
    shop.start(sandbox=False, env={"SHOP_SECRET": wire.WHATSAPP["app_secret"]})
    shop.post_message(wire.whatsapp_message("15555550100", "hello"))
    shop.post_wechat(wire.wechat_xml("oCustomer", "你好"))
    assert len(shop.conversations()) == 2


@pytest.mark.parametrize("starter", ["empty", "jewellery", "teashop"])
def test_init(tmp_path, starter):
    options = [
        "--time-zone",
        "Asia/Kolkata",
        "--hours",
        "Mon-Sat 10:00-20:00",
        "--public-url",
        "https://staff.example",
    ]
    countersign("init", tmp_path / "shop", "--starter", starter, *options)
    for (
        path
    ) in "config/style_card.yaml config/blocklist.txt kb/faq kb/facts kb/rules kb/cases certs data".split():
        assert (tmp_path / "shop" / path).exists()
    assert '  time_zone: "Asia/Kolkata"' in (tmp_path / "shop/config/settings.yaml").read_text()
    assert json.loads(countersign("-C", tmp_path / "shop", "classify", stdin="多少钱\n").stdout)["price"]
    assert "already exists" in countersign("init", tmp_path / "shop", check=False).stderr


def test_only_the_owner_can_read_an_instance(idle):
    (idle.folder / "config/settings.yaml").chmod(0o644)
    (idle.folder / "data").chmod(0o755)
    idle.start().says("15555550100", "hello")
    assert [path for path in idle.folder.rglob("*") if path.stat().st_mode & 0o077] == []


def test_people_need_a_new_name_and_a_real_password(idle):
    for name, password, cause in [
        ("ADMIN", "long enough", "already"),
        ("new", "", "at least 8"),
        ("a\nb", "long enough", "A name"),
    ]:
        assert (
            cause
            in idle.run(
                "user", "add", name, "--role", "admin", "--password-stdin", stdin=password, check=False
            ).stderr
        )
    assert "no person named" in idle.run("token", "create", "nobody", check=False).stderr


def test_a_second_server_is_refused(shop):
    assert "already running" in shop.run("serve", check=False).stderr
    assert shop.says("15555550100", "hello")["draft"]


def test_a_newer_database_is_refused_untouched(idle):
    idle.sql("PRAGMA user_version = 999")
    before = (idle.folder / "data/countersign.db").read_bytes()
    for command in (["serve"], ["token", "create", "admin"], ["audit", "verify"]):
        assert "newer Countersign" in idle.run(*command, check=False).stderr
    assert (idle.folder / "data/countersign.db").read_bytes() == before
