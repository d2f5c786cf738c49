"""Fits documents on Dask workers, then fetches a cut item from the store that they share."""

import tempfile
from pathlib import Path

import jsonfit
from distributed import Client  # type: ignore[import-not-found]


def main(store: Path) -> None:
    fitter = jsonfit.Fitter(tokens=200, store=store)
    pages = [[{"page": page, "row": row} for row in range(500)] for page in range(4)]
    with Client(n_workers=2, threads_per_worker=2, dashboard_address=None) as client:
        results = client.gather(client.map(fitter.fit, pages))
    for result in results:
        print(fitter.get(result, "$[250]"), end="")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder) / "store.db")
