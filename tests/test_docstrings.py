"""Every public callable documents its parameters and result, with a self-contained doctest."""

import doctest
import inspect
import re

import joblib
import numpy as np
import pooch
import pytest
from PIL import Image

import texture_lib as tl
from texture_lib import protocols
from texture_lib.data import research
from texture_lib.protocols import baselines

PUBLIC_CALLABLES = {
    name: value
    for module in (tl, tl.data, protocols)
    for name in module.__all__
    if callable(value := getattr(module, name))
}
METHODS = [
    *(type(descriptor) for descriptor in tl.all_descriptors().values()),
    *(tl.LMSFilter, tl.MinimumDistanceClassifier, tl.FeedforwardClassifier),
    *(tl.linear_classifier, tl.characterization_degree, tl.mean_interval),
]


def parse_sections(value):
    """Return the numpydoc sections of the docstring of ``value``, by heading."""
    _, *parts = re.split(r"\n(\w+)\n-+\n", inspect.cleandoc(value.__doc__))
    return dict(zip(parts[::2], parts[1::2]))


@pytest.fixture
def mock_research_images(tmp_path, monkeypatch):
    """Blank files in the layout of a download, with their checksums in the registry."""
    registry = {}
    for name, shape in {
        "brodatz/D9.gif": (640, 640),
        "cvc-clinicdb/frames/1.png": (288, 384, 3),
        "cvc-clinicdb/masks/1.png": (288, 384),
        "nasa-microscopy/EBC2/test/050317_3_S0440016.tif": (1024, 1024),
        "nasa-microscopy/EBC2/test_annot/050317_3_S0440016.tif": (1024, 1024),
    }.items():
        (tmp_path / name).parent.mkdir(parents=True)
        Image.fromarray(np.zeros(shape, np.uint8)).save(tmp_path / name)
        registry[name] = research.REGISTRY[name] | {"sha256": pooch.file_hash(tmp_path / name)}
    monkeypatch.setattr(research, "REGISTRY", registry)
    monkeypatch.setenv("TEXTURE_LIB_DATA", str(tmp_path))


@pytest.fixture
def fast_baselines(monkeypatch):
    """Substitutes for LBP and Gabor, which take seconds on the crops of the protocols' examples."""
    monkeypatch.setattr(baselines, "BASELINES", dict.fromkeys(baselines.BASELINES, tl.RunLength()))


@pytest.mark.usefixtures("mock_research_images", "fast_baselines")
@pytest.mark.parametrize("name", PUBLIC_CALLABLES)
def test_docstring_example_passes_without_skips(name):
    example = doctest.DocTestParser().get_doctest(
        parse_sections(PUBLIC_CALLABLES[name])["Examples"], {}, name, "", 0
    )
    assert not any(line.options.get(doctest.SKIP) for line in example.examples)
    with joblib.parallel_config("sequential"):
        failure_count, attempt_count = doctest.DocTestRunner().run(example)
    assert attempt_count and not failure_count


@pytest.mark.parametrize("name", [name for name in PUBLIC_CALLABLES if not name.endswith("Error")])
def test_documented_parameters_match_signature(name):
    sections, value = parse_sections(PUBLIC_CALLABLES[name]), PUBLIC_CALLABLES[name]
    entries = re.findall(
        r"^\w+(?:, \w+)*", sections.get("Parameters", sections.get("Attributes", "")), re.M
    )
    assert set(re.findall(r"\w+", " ".join(entries))) == set(inspect.signature(value).parameters)
    assert inspect.isclass(value) or "Returns" in sections


@pytest.mark.parametrize("method", METHODS, ids=lambda method: method.__name__)
def test_method_docstring_has_formula_and_reference(method):
    assert "math:" in method.__doc__ and "References" in parse_sections(method)
