"""Copy drafts, the digest's summaries and the wording check, with a stand-in model."""

import threading

from playwright.sync_api import expect

from tests.browser import driver as ui
from tests.browser.driver import PHONE, button, field, item, region
from tests.browser.test_quality import faults_of
from tests.e2e import test_drafting

with_model = test_drafting.with_model
BRIEF = "Our lotus bangle is back at ₹48,500 for the festival."


def test_copy_is_written_cancelled_edited_and_copied(with_model, visit):
    answers = ["Yours for ₹39,000.", "Good news, friends! " + BRIEF.replace("₹48,500", "{PRICE}")]
    released = threading.Event()
    shop, model = with_model(
        lambda _: answers.pop(0) if answers else released.wait(60) and "", calls_per_minute=600
    )
    page = visit("desk", "/copy", permissions=["clipboard-read", "clipboard-write"], viewport=ui.NARROW)
    field(page, "Brief").fill(BRIEF)
    field(page, "Kind").select_option("Event teaser")
    field(page, "Variants").fill("3")
    button(page, "Write").click()
    expect(page.get_by_text("Writing 1 / 3")).to_be_visible()
    expect(region(page, "Blocked by the checks")).to_contain_text("“₹39,000” is a price")
    assert "teaser" in model.prompts()[0] and faults_of(page) == []

    page.reload()
    button(page, "Cancel").click()
    expect(page.get_by_text("Cancelled.")).to_be_visible()
    released.set()
    variant = region(page, "Variant 1")
    expect(variant).to_contain_text("Good news, friends! " + BRIEF)
    button(variant, "Edit").click()
    variant.locator("textarea").fill("Second to none.")
    button(variant, "Copy").click()
    expect(page.get_by_text("Copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == "Second to none."
    button(variant, "Check wording").click()
    expect(item(page, "Second to none")).to_contain_text("Absolute claim")
    assert shop.calls() == []


def test_summaries_are_labelled_as_the_models_and_stay_with_their_period(with_model, visit):
    shop, _ = with_model(lambda prompt: "They want anklets." if "summarise" in prompt else "ESCALATE")
    shop.says(PHONE, "Do you have anklets?")
    page = visit("desk", "/digest")
    field(page, "Period").select_option("Last 7 days")
    button(page, "Summarise with the model").click()
    summary = region(page, "Who asked for what").locator(".model-summary > *")
    expect(summary).to_have_text(["Model's summary", "They want anklets."])
    field(page, "Period").select_option("Last 30 days")
    expect(summary).to_have_count(0)


def test_findings_are_marked_in_pasted_text_and_in_a_file(shop, visit, tmp_path):
    page = visit("auditor", "/check", viewport=ui.NARROW, color_scheme="dark")
    # An emoji is one column to the server, and two units to JavaScript.
    field(page, "Text to check").fill("Second to none.\n💍💍 A good investment, only ₹999.")
    button(page, "Check").click()
    expect(page.locator("mark")).to_have_text(["Second to none", "good investment", "₹999"])
    expect(item(page, "good investment")).to_contain_text("This is on the blocklist.")
    expect(page.get_by_text("no chat model is set")).to_be_visible()
    button(page, "Line 2, column 6").click()
    expect(page.locator("mark.chosen")).to_have_text("good investment")
    assert faults_of(page) == []

    page.get_by_role("link", name="A file").click()
    for name, content, sign in [
        ("leaflet.txt", "Hello.\r\nWe engrave.", item(page, "engrave").filter(has_text="Line 2, column 4")),
        ("plain.txt", "Hello.", page.get_by_text("found nothing")),
        ("broken.docx", "PK\x03\x04", page.get_by_role("alert")),
    ]:
        (tmp_path / name).write_text(content)
        with page.expect_file_chooser() as chooser:
            button(page, "Choose a file").click()
        chooser.value.set_files(tmp_path / name)
        expect(sign).to_be_visible()
