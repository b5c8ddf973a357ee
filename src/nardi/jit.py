"""Compiling kernels: functions that allocate nothing, release the GIL and are cached on disk."""

import hashlib
import logging
import pickle
import re
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from types import SimpleNamespace
from typing import Any, TypeVar, cast

import numba
from numba.core import caching, codegen, compiler, event, serialize
from numba.core.runtime import rtsys

from nardi import cache_files
from nardi.paths import cache_dir

Function = TypeVar("Function", bound=Callable[..., Any])

_SOURCES = Path(__file__).parents[1]
_IMPORT = re.compile(r"^from (nardi[\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)


def kernel(function: Function) -> Function:
    """Compile a function on first use. It may be called from Python and from other kernels."""
    compiled = _compiler(forceinline=False)(function)
    compiled._cache = _MachineCodeCache(function)
    return cast(Function, compiled)


def inner(function: Function) -> Function:
    """Compile a function that only kernels call: it is inlined, and compiles much sooner."""
    return cast(Function, _compiler(forceinline=True, **_ONLY_FOR_KERNELS)(function))


def outlined(function: Function) -> Function:
    """As `inner`, for a long function with several callers, which LLVM need not inline."""
    return cast(Function, _compiler(forceinline=False, **_ONLY_FOR_KERNELS)(function))


def _compiler(**options: object) -> Any:
    # Without Numba's runtime, passing an array costs no reference counting.
    return numba.njit(nogil=True, _nrt=False, no_cfunc_wrapper=True, error_model="numpy", **options)


def dependencies(module: str) -> dict[str, str]:
    """The source of a module, and of every module of ours that it imports, directly or not.

    Only `from nardi... import` at the start of a line counts, which is how kernels import.
    """
    sources: dict[str, str] = {}
    waiting = [module]
    while waiting:
        name = waiting.pop()
        if name in sources or (source := _source(name)) is None:
            continue
        sources[name] = source
        if name != __name__:  # no kernel can call what this module imports
            for parent, names in _IMPORT.findall(source):
                waiting += [parent, *(f"{parent}.{word}" for word in re.findall(r"\w+", names))]
    return sources


@cache
def _source(module: str) -> str | None:
    path = _SOURCES.joinpath(*module.split("."))
    for file in (path / "__init__.py", path.with_suffix(".py")):
        if file.is_file():
            return file.read_text("utf-8")
    return None


@cache
def _fingerprint(module: str) -> str:
    """Machine code includes the functions and constants that a kernel takes from other modules."""
    settings = numba.__version__, sys.implementation.cache_tag, bool(numba.config.BOUNDSCHECK)
    return _digest((settings, sorted(dependencies(module).items())))


def _digest(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()[:16]


class _Linker(compiler.Compiler):  # type: ignore[misc]
    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.state.library = _LinkedOnly(self.state.targetctx.codegen(), "inner")


_ONLY_FOR_KERNELS = {"no_cpython_wrapper": True, "pipeline_class": _Linker}


class _LinkedOnly(codegen.JITCodeLibrary):  # type: ignore[misc]
    """Code that becomes machine code only within a kernel.

    Numba would optimise and compile it by itself, and again for each caller on the way up.
    """

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True

    @property
    def codegen(self) -> Any:
        """Numba asks this to link the machine code to Python objects, of which we use none."""
        return SimpleNamespace(set_env=lambda name, objects: None)


class _MachineCodeCache(caching.NullCache):  # type: ignore[misc]
    """One file for each kernel, argument types and processor.

    Numba's own cache looks only at the kernel's own file, trusts a damaged entry, and imports all
    that it could compile, SciPy included, before it loads anything.
    """

    def __init__(self, function: Callable[..., Any]) -> None:
        self._name = f"{function.__module__}.{function.__name__}"
        self._folder = cache_dir() / "kernels" / _fingerprint(function.__module__)

    def load_overload(self, signature: Any, context: Any) -> Any:
        code = cache_files.load(self._path(signature, context.codegen()))
        if code is None:
            return None
        rtsys.initialize(context)
        return compiler.CompileResult._rebuild(context, *pickle.loads(code))

    def save_overload(self, signature: Any, compiled: Any) -> None:
        if not compiled.library.has_dynamic_globals:  # addresses that only this process has
            code = serialize.dumps(compiled._reduce())
            cache_files.store(self._path(signature, compiled.codegen), code)

    def _path(self, signature: Any, target: Any) -> Path:
        return self._folder / f"{self._name}-{_digest((str(signature), target.magic_tuple()))}"


class _CompilingNotice(event.Listener):  # type: ignore[misc]
    said = False

    def on_start(self, started: Any) -> None:
        if not self.said and started.data["dispatcher"].py_func.__module__.startswith("nardi."):
            self.said = True
            logging.getLogger("nardi").warning("Compiling for this machine; this is done once.")

    def on_end(self, ended: Any) -> None:
        pass


event.register("numba:compile", _CompilingNotice())
