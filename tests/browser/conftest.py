import contextlib

import pytest

from tests.browser import driver
from tests.support.shop import countersign, create_instance


@pytest.fixture(scope="session")
def browser():
    with driver.chromium() as launched:
        yield launched


@pytest.fixture(scope="session")
def template(tmp_path_factory):
    """Its owner has vouched for the usual answers, so one key approves them."""
    tokens = create_instance(folder := tmp_path_factory.mktemp("template") / "shop")
    countersign("-C", folder, "kb", "confirm", "hours", "address", "payment")
    return folder, tokens


@pytest.fixture
def visit(browser, idle):
    """Opens the console as someone. No page may throw, log an error or break its content security policy."""
    faults = []

    def note(message):
        # The browser itself logs each refused call and dropped stream.
        if message.type == "error" and not message.text.startswith("Failed to load resource"):
            faults.append(message.text)

    with contextlib.ExitStack() as contexts:

        def open_page(name, path="/", **options):
            context = driver.new_context(browser, idle, name, **options)
            contexts.callback(context.close)
            context.on("console", note)
            context.on("weberror", lambda thrown: faults.append(thrown.error.stack))
            page = context.new_page()
            page.goto(path if path.startswith("http") else "/#" + path)
            return page

        yield open_page
    assert faults == []
