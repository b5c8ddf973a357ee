"""Compiling kernels: functions that allocate nothing, release the GIL and are cached on disk."""

import hashlib
import inspect
import logging
import re
import threading
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import caching, event
from numba.core.runtime import rtsys

from nardi.paths import cache_dir

Function = TypeVar("Function", bound=Callable[..., Any])

_PACKAGE = Path(__file__).parent
_KERNEL_IMPORT = re.compile(rb"nardi\.(\w+)\.kernels")
_cache_setting = threading.Lock()


def kernel(function: Function) -> Function:
    """Compile a function on first use. It may be called from Python and from other kernels."""
    folder = cache_dir() / "kernels" / _fingerprint(Path(inspect.getfile(function)).parent)
    compiled = _compiler()(function)
    with _cache_setting:
        users_choice, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
        try:
            compiled._cache = _QuickCache(function)
        finally:
            numba.config.CACHE_DIR = users_choice
    return cast(Function, compiled)


def inner(function: Function) -> Function:
    """Compile a function that only kernels call: it is inlined, and compiles much sooner."""
    return cast(Function, _compiler(no_cpython_wrapper=True, forceinline=True)(function))


def _compiler(**options: bool) -> Any:
    # Without Numba's runtime, passing an array costs no reference counting.
    return numba.njit(nogil=True, _nrt=False, no_cfunc_wrapper=True, error_model="numpy", **options)


@cache
def _fingerprint(folder: Path) -> str:
    """Numba misses a change in a kernel that another file calls, so hash all that can be called."""
    digest = hashlib.sha256(Path(__file__).read_bytes())
    digest.update(b"checked" if numba.config.BOUNDSCHECK else b"unchecked")
    sources = b"".join(path.read_bytes() for path in sorted(folder.glob("*.py")))
    digest.update(sources)
    for layer in sorted(set(_KERNEL_IMPORT.findall(sources))):
        lower = _PACKAGE / layer.decode() / "kernels"
        if lower != folder:
            digest.update(_fingerprint(lower).encode())
    return digest.hexdigest()[:16]


class _QuickCache(caching.FunctionCache):  # type: ignore[misc]
    """Loads machine code without first importing all that Numba could compile, SciPy included."""

    def load_overload(self, signature: Any, context: Any) -> Any:
        rtsys.initialize(context)
        with self._guard_against_spurious_io_errors():
            return self._load_overload(signature, context)


class _CompilingNotice(event.Listener):  # type: ignore[misc]
    said = False

    def on_start(self, started: Any) -> None:
        if not self.said and started.data["dispatcher"].py_func.__module__.startswith("nardi."):
            self.said = True
            logging.getLogger("nardi").warning("Compiling for this machine; this is done once.")

    def on_end(self, ended: Any) -> None:
        pass


event.register("numba:compile", _CompilingNotice())
