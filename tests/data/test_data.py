"""The bundled textures, and download of the research images from a local server."""

import hashlib
import os
import socket
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import numpy as np
import pandas as pd
import pooch
import pytest
from PIL import Image
from skimage.feature import match_template

import texture_lib as tl
from texture_lib import data
from texture_lib.data import download, research


def test_credits_cover_every_bundled_texture(textures):
    credits = pd.read_csv(data.OPEN_TEXTURES.parent / "credits.csv")
    assert sorted(credits["name"]) == sorted(textures) and credits.notna().all(axis=None)
    assert credits["source"].str.match("Debian|scikit-image").all()
    assert set(credits["licence"]) == {"CC0", "public domain"}
    assert [image.shape for image in textures.values()] == [(512, 512)] * 25


def count_repeated_blocks(image):
    """Return how many of the right half's 32 blocks of 64x64 also occur in the left half."""
    left_half, right_half = np.hsplit(image.astype(np.float32), 2)
    blocks = right_half.reshape(8, 64, 4, 64).swapaxes(1, 2).reshape(-1, 64, 64)
    return sum(match_template(left_half, block).max() > 0.9 for block in blocks)


@pytest.mark.tooling
def test_bundled_textures_do_not_repeat_across_halves(textures):
    left_half = textures["gravel"][:, :256]
    repeated_image = tl.add_noise(
        np.hstack([left_half, np.roll(left_half, 256, axis=0)]), 20, seed=0
    )
    assert count_repeated_blocks(repeated_image) == 32
    # One repeated block is tolerated, since it may be a retouched area.
    assert [name for name, image in textures.items() if count_repeated_blocks(image) > 1] == []


@pytest.fixture
def download_path(tmp_path, monkeypatch):
    """The download path of a mock registry's only file, whose content is a bundled texture."""
    content = (data.OPEN_TEXTURES / "brick.png").read_bytes()
    registry = {"brodatz/D1.gif": {"sha256": hashlib.sha256(content).hexdigest()}}
    for module in (download, research):
        monkeypatch.setattr(module, "REGISTRY", registry)
    monkeypatch.setenv("TEXTURE_LIB_DATA", str(tmp_path / "cache"))
    for name, response_body in {"valid": content, "corrupt": b"wrong content"}.items():
        (tmp_path / name).mkdir()
        (tmp_path / name / "D1.gif").write_bytes(response_body)
    return tmp_path / "cache/brodatz/D1.gif"


@pytest.fixture
def make_base_urls(tmp_path):
    """A function that maps subdirectories of ``tmp_path`` to base URLs on a local HTTP server."""
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield lambda *names: {
            "brodatz": [f"http://127.0.0.1:{server.server_port}/{name}/" for name in names]
        }
        server.shutdown()


def test_download_falls_back_to_mirror_and_replaces_corrupt_file(
    download_path, make_base_urls, textures
):
    with pytest.raises(data.DataError, match="D1.gif is missing. Run `make data`"):
        data.brodatz()
    download.download_research_images(make_base_urls("missing", "corrupt", "valid"))
    download_path.write_bytes(download_path.read_bytes()[:100])
    with pytest.raises(data.DataError, match="D1.gif has the wrong SHA-256"):
        data.brodatz()
    download.download_research_images(make_base_urls("valid"))
    # A file with a valid checksum is not downloaded again.
    download.download_research_images(make_base_urls("missing"))
    assert (data.brodatz()["D1"] == textures["brick"]).all()


def test_download_quotes_remote_name(download_path, make_base_urls, tmp_path):
    download.REGISTRY["brodatz/D1.gif"]["remote_name"] = "a#1 (2).gif"
    (tmp_path / "valid/D1.gif").rename(tmp_path / "valid/a#1 (2).gif")
    download.download_research_images(make_base_urls("valid"))
    assert list(data.brodatz()) == ["D1"]


def test_every_registry_directory_has_a_base_url():
    assert {name.rpartition("/")[0] for name in research.REGISTRY} == set(download.BASE_URLS)


def test_painted_micrograph_labels_are_decoded(tmp_path, monkeypatch):
    image = np.uint8([[0, 255, 9]])
    painted = np.uint8([[(0, 0, 255, 255), (255, 255, 255, 255), (255, 0, 0, 255)]])
    registry = {}
    for name, pixels in {"train/a.tif": image, "train_annot/a_mask.tif": painted}.items():
        (path := tmp_path / "nasa-microscopy/Super1" / name).parent.mkdir(parents=True)
        Image.fromarray(pixels).save(path)
        registry[f"nasa-microscopy/Super1/{name}"] = {"sha256": pooch.file_hash(path)}
    monkeypatch.setattr(research, "REGISTRY", registry)
    monkeypatch.setenv("TEXTURE_LIB_DATA", str(tmp_path))
    (micrograph,) = data.load_micrographs()
    assert micrograph.labels.tolist() == [[1, 0, 2]] and np.array_equal(micrograph.image, image)
    assert (micrograph.task, micrograph.part) == ("Super1", "train")


def test_download_error_names_destination_path(download_path, make_base_urls):
    with pytest.raises(data.DataError, match="save the file manually") as exc_info:
        download.download_research_images(make_base_urls("corrupt"))
    assert str(download_path) in str(exc_info.value) and not download_path.exists()


def test_download_respects_umask(download_path, make_base_urls):
    previous_umask = os.umask(0o027)
    try:
        download.download_research_images(make_base_urls("valid"))
    finally:
        os.umask(previous_umask)
    assert download_path.stat().st_mode & 0o777 == 0o640


def test_download_does_not_retry_unresponsive_host(
    download_path, make_base_urls, tmp_path, monkeypatch
):
    for name in ("D2.gif", "D3.gif"):
        download.REGISTRY[f"brodatz/{name}"] = download.REGISTRY["brodatz/D1.gif"]
        (tmp_path / "valid" / name).hardlink_to(tmp_path / "valid/D1.gif")
    requested_urls, original_retrieve = [], pooch.retrieve

    def retrieve_with_timeout(url, *arguments):
        requested_urls.append(url)
        return original_retrieve(url, *arguments, downloader=pooch.HTTPDownloader(timeout=0.5))

    monkeypatch.setattr(pooch, "retrieve", retrieve_with_timeout)
    with socket.create_server(("127.0.0.1", 0)) as listener:  # accepts but never responds
        unresponsive_url = f"http://127.0.0.1:{listener.getsockname()[1]}/"
        download.download_research_images(
            {"brodatz": [unresponsive_url, *make_base_urls("valid")["brodatz"]]}
        )
    assert sum(url.startswith(unresponsive_url) for url in requested_urls) == 1
    assert len(list(download_path.parent.iterdir())) == 3
