"""Signing in, people and tokens."""

import base64
import re
import time

from cryptography.hazmat.primitives.hashes import SHA1
from cryptography.hazmat.primitives.twofactor.totp import TOTP
from playwright.sync_api import expect

from tests.browser import driver as ui
from tests.browser.driver import button, field, item
from tests.support.shop import PASSWORD, countersign, wait_for


def test_the_first_run_link_creates_the_admin(idle, visit):
    idle.folder = idle.folder.with_name("fresh")
    countersign("init", idle.folder)
    printed = idle.folder.with_name("printed")
    with printed.open("w") as output:
        idle.configure().start(stdout=output)
    page = visit(None)
    expect(page.get_by_text("Open the one-time link")).to_be_visible()
    page.goto(wait_for(lambda: re.search(r"http\S+", printed.read_text()))[0])
    field(page, "Name").fill("owner")
    field(page, "Password").fill(PASSWORD)
    button(page, "Create admin").click()
    ui.expect_signed_in(page, "owner")
    assert "setup" not in page.url


def test_a_link_signs_in_once_and_a_wrong_password_is_explained(shop, visit):
    link = re.search(r"http\S+", shop.run("user", "link", "sales").stdout)[0]
    ui.expect_signed_in(visit(None, link), "sales")
    page = visit(None, link)
    expect(page.get_by_role("alert")).to_contain_text("used or has expired")
    assert link.split("/")[-1] not in page.url
    ui.sign_in(page, "desk", "not the password")
    expect(page.get_by_text("The name or the password is wrong.")).to_be_visible()
    ui.sign_in(page, "desk")
    ui.expect_signed_in(page, "desk")
    assert page.evaluate("document.cookie") == ""


def test_the_provider_button_keeps_the_place_to_return_to(shop, visit):
    page = visit(None, "/conversations/7")
    page.route("**/setup", lambda route: route.fulfill(json={"needed": False, "oidc": "Example"}))
    page.reload()
    link = page.get_by_role("link", name="Sign in with Example")
    expect(link).to_have_attribute("href", "/api/v1/oidc/start?next=%2Fconversations%2F7")


def test_a_person_is_added_changed_and_disabled(shop, visit):
    page = visit("admin", "/people")
    button(page, "Add a person").click()
    field(page, "Front desk").check()
    ui.submit(page, "Add", {"Name": "mei", "Password": PASSWORD})
    expect(item(page, "mei")).to_contain_text("Operator · Front desk")
    button(item(page, "mei"), "Edit").click()
    field(page, "Role").select_option("auditor")
    ui.submit(page, "Save")
    expect(item(page, "mei")).to_contain_text("Auditor · Front desk")
    button(item(page, "mei"), "Edit").click()
    expect(field(page, "Role")).to_have_value("auditor")
    page.keyboard.press("Escape")

    theirs = visit("mei", "/people")
    expect(theirs.get_by_text("This page is not available")).to_be_visible()
    button(item(page, "mei"), "Disable").click()
    ui.submit(page, "Disable")
    expect(theirs.get_by_role("dialog", name="Sign in again")).to_be_visible()


def test_a_read_only_token_is_made_and_revoked_and_a_password_changed(shop, visit):
    page = visit("sales", "/account")
    button(page, "New token").click()
    field(page, "Read-only").check()
    ui.submit(page, "Create token", {"What it is for": "Wall display", "Days until it expires": "7"})
    shop.tokens["display"] = page.get_by_role("dialog").locator("code").inner_text()
    page.keyboard.press("Escape")
    assert shop.api("GET", "/rates", by="display").status == 200
    assert shop.api("PUT", "/rates/gold", {"value": "1", "unit": "g"}, by="display").status == 403
    button(item(page, "Wall display"), "Revoke").click()
    ui.submit(page, "Revoke")
    expect(item(page, "Wall display")).to_be_hidden()
    assert shop.api("GET", "/rates", by="display").status == 401

    button(page, "Change password").click()
    ui.submit(page, "Change password", {"Current password": PASSWORD, "New password": "another long phrase"})
    expect(page.get_by_text("Password changed")).to_be_visible()
    button(page, "Sign out").click()
    ui.sign_in(page, "sales", "another long phrase")
    ui.expect_signed_in(page, "sales")


def test_required_totp_is_set_up_and_a_recovery_code_signs_in(shop, visit):
    page = visit("admin", "/people")
    page.get_by_label("Require it of everyone").click()
    expect(page.get_by_role("heading", name="Set up two-step sign-in")).to_be_visible()
    field(page, "Password").fill(PASSWORD)
    button(page, "Continue").click()
    expect(page.get_by_role("img", name="QR code")).to_be_visible()
    secret = page.locator("code").inner_text()
    key = base64.b32decode(secret + "=" * (-len(secret) % 8))
    field(page, "Code from the app").fill(TOTP(key, 6, SHA1(), 30).generate(time.time()).decode())
    button(page, "Turn on").click()
    codes = page.get_by_role("dialog").locator("code").inner_text().split("\n")
    page.keyboard.press("Escape")
    expect(item(page, "admin").first).to_contain_text("Two-step")

    button(page, "Sign out").click()
    ui.sign_in(page, "admin")
    field(page, "Code").fill(codes[0])
    page.keyboard.press("Enter")
    ui.expect_signed_in(page, "admin")
