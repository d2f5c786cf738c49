"""Fits any JSON into a token budget for a language model, and gets back what was cut."""

import os as _os

from . import _child, _native
from ._errors import BudgetError, Error, InputError, NotFoundError, OptionError, StoreError
from ._fitter import Fitter
from ._messages import fit_messages
from ._options import Options
from ._probe import Verdict, probe
from ._results import Fitted, Inspection, Report
from ._retrieval import RetrievalTool
from ._tool import tool

__all__ = [
    "BudgetError",
    "Error",
    "Fitted",
    "Fitter",
    "InputError",
    "Inspection",
    "NotFoundError",
    "OptionError",
    "Options",
    "Report",
    "RetrievalTool",
    "StoreError",
    "Verdict",
    "count",
    "fit",
    "fit_messages",
    "get",
    "inspect",
    "probe",
    "redact",
    "restore",
    "schema",
    "tool",
    "view",
]
__version__ = _native.VERSION

_child.register()
_default = Fitter()
fit = _default.fit
view = _default.view
get = _default.get
restore = _default.restore
schema = _default.schema
redact = _default.redact
count = _default.count
inspect = _default.inspect

if hasattr(_os, "register_at_fork"):
    _os.register_at_fork(
        before=_native.before_fork,
        after_in_parent=_native.after_fork_in_parent,
        after_in_child=_native.after_fork_in_child,
    )
