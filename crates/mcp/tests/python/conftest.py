from pathlib import Path

import pytest
from driver import Jsonfit


@pytest.fixture
def anyio_backend() -> str:
    return "asyncio"


@pytest.fixture(params=["auto", "legacy"])
def jsonfit(request: pytest.FixtureRequest, tmp_path: Path) -> Jsonfit:
    """Each test runs in both eras: with `server/discover`, and with `initialize`."""
    return Jsonfit(tmp_path / "store.db", request.param)
