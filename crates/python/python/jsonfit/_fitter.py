"""The operations. The module's own functions are those of a `Fitter` with no options."""

from __future__ import annotations

import json
from collections.abc import Mapping
from typing import TYPE_CHECKING

from . import _native
from ._data import document, source
from ._options import Options, encoded
from ._results import Fitted, Inspection, concluded

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Fitter:
    """Options for many calls, each of which may override them.

    It holds no connection, so it can be shared by threads, pickled, and used after a fork.

    A document is JSON text (`str` or `bytes`), a path object that names a file, or a plain object.
    Where a stored one will do, it may also be a ref or a `Fitted`.
    """

    def __init__(self, **options: Unpack[Options]) -> None:
        text = encoded(options)
        _native.check(text)
        self._options: dict[str, object] = json.loads(text)

    def __repr__(self) -> str:
        # Only names: a store's URL or a pattern may hold a secret.
        return f"Fitter({', '.join(f'{name}=...' for name in self._options)})"

    def fit(self, data: object, **options: Unpack[Options]) -> Fitted:
        """Fits a document into the budget, 4,000 tokens by default, and stores what is cut."""
        return concluded(_native.fit(document(data), self._with(options), None))

    def view(self, data: object, **options: Unpack[Options]) -> Fitted:
        """Shows any text, bytes, file or object as plain lines within the budget."""
        return concluded(_native.fit(document(data), self._with({**options, "view": True}), None))

    def get(
        self,
        data: object,
        path: str | None = None,
        *,
        jq: str | None = None,
        find: str | None = None,
        sort: str | None = None,
        desc: bool = False,
        count_by: str | None = None,
        limit: int | None = None,
        keys: bool = False,
        paths: bool = False,
        offset: int | str | None = None,
        from_: int | None = None,
        lines: str | None = None,
        context: int | None = None,
        raw: bool = False,
        **options: Unpack[Options],
    ) -> Fitted:
        """Selects from a stored or given document by JSONPath or jq, and fits the answer."""
        question = {
            "path": path,
            "jq": jq,
            "find": find,
            "fields": options.get("fields"),
            "sort": sort,
            "desc": desc,
            "count_by": count_by,
            "limit": limit,
            "keys": keys,
            "paths": paths,
            "offset": offset,
            "from": from_,
            "lines": lines,
            "context": context,
            "raw": raw,
        }
        return concluded(_native.get(source(data), self._with(options), encoded(question)))

    def restore(self, data: object, **options: Unpack[Options]) -> str:
        """The whole redacted source of a ref, or of any output of `fit`, `get` or `view`."""
        return _native.restore(source(data), self._with(options))

    def schema(self, data: object, *, json_schema: bool = False, **options: Unpack[Options]) -> str:
        """The type of a stored or given document, in the compact notation or as JSON Schema."""
        return _native.schema(source(data), self._with(options), json_schema)

    def redact(self, data: object, **options: Unpack[Options]) -> str:
        """A document's text with secrets replaced, and every other byte kept."""
        return _native.redact(document(data), self._with(options))

    def count(self, data: object, **options: Unpack[Options]) -> int:
        """The tokens of any text. It must be JSON only if `dialect` or `bounds` is set."""
        return _native.count(document(data), self._with(options))

    def inspect(
        self, data: object, *, hazards: bool = False, **options: Unpack[Options]
    ) -> Inspection:
        """Checks and measures a document. The dialect is strict unless it is set."""
        measures, found = _native.inspect(document(data), self._with(options), hazards)
        inspection: Inspection = json.loads(measures)
        if found is not None:
            inspection["hazards"] = json.loads(found)
        return inspection

    def _with(self, overrides: Mapping[str, object]) -> str:
        given = {name: value for name, value in overrides.items() if value is not None}
        return encoded(self._options | given)
