import pytest

from scripts.browser_rules import browser_rules


@pytest.fixture(scope="session")
def ask():
    with browser_rules() as ask:
        yield ask
