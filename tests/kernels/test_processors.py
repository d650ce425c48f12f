"""The SIMD width depends on the CPU, and must not change the features."""

import io
import os
import subprocess
import sys

import numpy as np
import pytest

import texture_lib as tl

# The target CPU is generic, so LLVM splits vectors that are too wide for the host.
SCRIPT = """
import importlib, sys, numba, numpy as np
from unittest.mock import patch
lane_count = int(sys.argv[1])
with patch.object(numba.config, "CPU_FEATURES", "+avx512f" * (lane_count == 8)):
    with patch("numba.core.codegen.JITCPUCodegen._customize_tm_features", return_value=""):
        import texture_lib as tl
        assert importlib.import_module("texture_lib._kernels.simd").LANES == lane_count
        image = tl.data.open_textures()["gravel"][:37, :75]
        features = [getattr(tl, name)().fit_transform([image]) for name in sys.argv[2:]]
np.save(sys.stdout.buffer, np.hstack(features))
"""
DESCRIPTOR_NAMES = (
    "LinearAR",
    "VolterraAR",
    "ExponentialAR",
    "CumulantLattice",
    "Cooccurrence",
    "RunLength",
    "LocalBinaryPattern",
    "MultiscaleStatistics",
)


@pytest.mark.tooling
@pytest.mark.parametrize("lane_count", [4, 8])
def test_features_are_independent_of_lane_count(lane_count, textures, tmp_path):
    # Numba's cache key does not include the lane count, so each run needs an empty cache.
    environment = os.environ | {"NUMBA_CPU_NAME": "generic", "NUMBA_CACHE_DIR": str(tmp_path)}
    command = [sys.executable, "-c", SCRIPT, str(lane_count), *DESCRIPTOR_NAMES]
    features = np.load(io.BytesIO(subprocess.check_output(command, env=environment)))
    image = textures["gravel"][:37, :75]
    expected = np.hstack([getattr(tl, name)().fit_transform([image]) for name in DESCRIPTOR_NAMES])
    np.testing.assert_allclose(features, expected, atol=1e-9)
