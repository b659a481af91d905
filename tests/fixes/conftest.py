# ruff: noqa: F811 - the fixtures take the imported one
import pytest

from prism.actions.fixes import Chooser
from prism.config import load_settings
from prism.fixes.listing import ranked
from support.database import database, server  # noqa: F401


@pytest.fixture
def shop(home):
    (folder := home / "shop").mkdir()
    return folder


@pytest.fixture
def listed(database, paths):
    return lambda: ranked(database, paths)


@pytest.fixture
def lines(listed):
    return lambda: [fix.line for fix in listed()]


@pytest.fixture
def chooser(database, paths):
    return Chooser(paths, load_settings())


@pytest.fixture
def apply(chooser):
    return lambda fix: chooser.apply(*chooser.preview([fix.id]))
