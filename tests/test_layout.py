"""Which directory of the package may import which."""

import ast
from importlib.util import resolve_name
from pathlib import Path

import pytest

import texture_lib as tl

PACKAGE = Path(tl.__file__).parent
UTILITIES = {"checks", "_parallel", "_files"}
METHOD_IMPORTS = UTILITIES | {"base", "images", "_kernels"}
ALLOWED_IMPORTS = {
    "_kernels": set(),
    "images": UTILITIES | {"_kernels"},
    "data": UTILITIES | {"images"},
    "filters": METHOD_IMPORTS,
    "descriptors": METHOD_IMPORTS,
    "classifiers": METHOD_IMPORTS | {"descriptors", "filters"},
    "evaluation": UTILITIES | {"base", "images", "data", "filters", "descriptors", "classifiers"},
    "protocols": UTILITIES | {"images", *tl.__all__},
    "companion": {"protocols", *tl.__all__},
}
RESTRICTED_PACKAGES = {
    "numba": "_kernels",
    "llvmlite": "_kernels",
    "matplotlib": "companion",
    "IPython": "companion",
    **dict.fromkeys(["book", "tests", "benchmarks", "sphinx", "jupytext"]),
}


def find_imports(source, subpackage):
    """Yield each imported name in full. ``tl.x`` after ``import texture_lib as tl`` counts too."""
    nodes, aliases = list(ast.walk(ast.parse(source))), set()
    for node in nodes:
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
            for alias in node.names:
                if alias.name.split(".")[0] == "texture_lib":
                    aliases.add(alias.asname or "texture_lib")
        elif isinstance(node, ast.ImportFrom):
            relative = "." * node.level + (node.module or "")
            module = resolve_name(relative, f"texture_lib.{subpackage}")
            yield from ([*module.split("."), alias.name] for alias in node.names)
    for node in nodes:
        if isinstance(node, ast.Attribute) and getattr(node.value, "id", None) in aliases:
            yield ["texture_lib", node.attr]


def find_violations(source, subpackage):
    directory = subpackage.partition(".")[0]
    allowed = ALLOWED_IMPORTS[directory] | {directory}
    if allowed >= set(tl.__all__):
        allowed.add("")  # the package itself, which imports every public name
    return [
        ".".join([package, *parts])
        for package, *parts in find_imports(source, subpackage)
        if RESTRICTED_PACKAGES.get(package, directory) != directory
        or package == "texture_lib"
        and "".join(parts[:1]) not in allowed
    ]


@pytest.mark.parametrize("directory", ALLOWED_IMPORTS)
def test_imports_follow_the_layers(directory):
    paths = list((PACKAGE / directory).rglob("*.py"))
    assert paths
    for path in paths:
        subpackage = ".".join(path.parent.relative_to(PACKAGE).parts)
        assert not find_violations(path.read_text(encoding="utf-8"), subpackage), path


@pytest.mark.parametrize(
    ("directory", "source", "expected"),
    [
        ("images", "import texture_lib as tl", "texture_lib"),
        ("images", "from .. import LinearAR", "texture_lib.LinearAR"),
        ("filters", "import numba", "numba"),
        ("protocols", "import texture_lib as tl; tl.companion.plots", "texture_lib.companion"),
    ],
)
def test_forbidden_import_is_detected(directory, source, expected):
    assert find_violations(source, directory) == [expected]
