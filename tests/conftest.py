import shutil

import numpy as np
import pytest
from hypothesis import settings
from PIL import Image

import texture_lib as tl

settings.register_profile("quick", max_examples=25, deadline=None, derandomize=True, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def textures():
    return tl.data.open_textures()


@pytest.fixture
def patches(textures):
    return tl.sample_patches(textures["gravel"], 24, 6, seed=0)


@pytest.fixture(params=list(tl.all_descriptors()))
def descriptor(request):
    return tl.all_descriptors()[request.param]


@pytest.fixture
def image_directory(textures, tmp_path):
    files = {
        "=grès/one.PNG": textures["gravel"][:150, :200],
        "=grès/深/two.png": textures["gravel"][300:, 300:].astype(np.uint16) * 257,
        "$grass$/only.bmp": textures["grass"],
    }
    for name, pixels in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        Image.fromarray(pixels).save(tmp_path / name)
    (tmp_path / "__MACOSX").mkdir()
    for ignored_file in (".DS_Store", "=grès/._one.PNG", "=grès/Thumbs.db", "notes.txt"):
        (tmp_path / ignored_file).write_text("no image")
    shutil.copy(tmp_path / "$grass$/only.bmp", tmp_path / "$grass$/only2.bmp")
    return tmp_path
