import os
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def store(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Path:
    """Each test has its own folder, and its own default store there."""
    for name in ("JSONFIT_NAMESPACE", "JSONFIT_STORE_TTL", "JSONFIT_STORE_CAP"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("JSONFIT_STORE", os.fspath(tmp_path / "store.db"))
    return tmp_path / "store.db"


@pytest.fixture
def rows() -> list[dict[str, object]]:
    return [{"id": n, "name": f"row-{n}"} for n in range(600)]
