import contextlib
import os
import shutil

import pytest

from tests.support.shop import Shop, create_instance


@pytest.fixture(scope="session")
def template(tmp_path_factory):
    folder = tmp_path_factory.mktemp("template") / "shop"
    return folder, create_instance(folder)


@pytest.fixture
def idle(template, tmp_path):
    """A jewellery shop with staff and two channels, not yet started."""
    folder, tokens = template
    with contextlib.closing(Shop(shutil.copytree(folder, tmp_path / "shop"), dict(tokens))) as shop:
        yield shop


@pytest.fixture
def shop(idle):
    """The same, running. Whatever a test does, the audit log must still verify."""
    yield idle.start()
    idle.run("audit", "verify")


@pytest.fixture
def scale():
    """How much of a long seeded test to run. The sanitizers make each process far slower."""
    return float(os.environ.get("COUNTERSIGN_TEST_SCALE", 1))


def pytest_addoption(parser):
    parser.addoption("--first-cases", action="store_true", help="run one case of each parametrized test")


def pytest_collection_modifyitems(config, items):
    if config.getoption("--first-cases"):
        first = {item.function: item for item in reversed(items)}
        items[:] = [item for item in items if first[item.function] is item]
