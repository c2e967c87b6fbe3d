import os
from contextlib import ExitStack

import pytest

from bench.postgres import NoPostgresError, throwaway_cluster
from tests.service.rig import Rig


@pytest.fixture(scope="session")
def cluster():
    with ExitStack() as stack:
        try:
            started = stack.enter_context(throwaway_cluster(durable=False))
        except NoPostgresError as error:
            if os.environ.get("CI"):
                raise
            pytest.skip(str(error))
        yield started


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request, tmp_path):
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path}/smsgame.db"
    return request.getfixturevalue("cluster").new_database().replace("://", "+psycopg://")


@pytest.fixture
def make_rig():
    with ExitStack() as stack:

        def make(**settings):
            rig = Rig(**settings)
            stack.callback(rig.store.close)
            return rig

        yield make


@pytest.fixture
def rig(make_rig):
    return make_rig()


@pytest.fixture
def stored(make_rig, database_url):
    """A rig on each real database in turn."""
    return make_rig(database_url=database_url)
