import shutil
import subprocess
from pathlib import Path

import pytest
from driver import Jsonfit, missing


@pytest.fixture
def anyio_backend() -> str:
    return "asyncio"


@pytest.fixture(params=["auto", "legacy"])
def jsonfit(request: pytest.FixtureRequest, tmp_path: Path) -> Jsonfit:
    """Each test runs in both eras: with `server/discover`, and with `initialize`."""
    return Jsonfit(tmp_path / "store.db", request.param)


@pytest.fixture(scope="session")
def npm_programs(tmp_path_factory: pytest.TempPathFactory) -> Path:
    """The folder with the commands of the packages in `npm-packages.txt`."""
    folder = tmp_path_factory.mktemp("npm")
    npm = shutil.which("npm") or missing("npm")
    options = ["--prefer-offline", "--ignore-scripts", "--no-audit", "--prefix", str(folder)]
    packages = Path(__file__).with_name("npm-packages.txt").read_text().split()
    subprocess.run([npm, "install", *options, *packages], check=True)
    return folder / "node_modules/.bin"
