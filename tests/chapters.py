"""Load a chapter's NumPy reference implementations, as test oracles and benchmark baselines."""

import ast
from functools import cache
from types import SimpleNamespace
from typing import Any

from book.tools import NOTEBOOKS


@cache
def load_chapter(name: str) -> SimpleNamespace:
    """Return the chapter's functions and upper-case constants, skipping its other statements."""
    (path,) = NOTEBOOKS.rglob(f"{name}.py")
    module = ast.parse(path.read_text(encoding="utf-8"))
    module.body = [node for node in module.body if _is_definition(node)]
    namespace: dict[str, Any] = {"__name__": name}
    exec(compile(module, path, "exec"), namespace)
    return SimpleNamespace(**namespace)


def _is_definition(node: ast.stmt) -> bool:
    if isinstance(node, (ast.Assign, ast.AugAssign)):
        target = node.targets[0] if isinstance(node, ast.Assign) else node.target
        name = next(child.id for child in ast.walk(target) if isinstance(child, ast.Name))
        return len(name) > 2 and name.isupper()  # shorter names are matrices, such as X
    return isinstance(node, (ast.Import, ast.ImportFrom, ast.FunctionDef))
