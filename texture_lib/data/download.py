"""Download of the research images. It runs only on the user's explicit request."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from urllib.parse import quote

import pooch
from requests import HTTPError, RequestException

from .._parallel import create_progress_bar
from .research import REGISTRY, DataError, research_folder

TERMS = """\
Brodatz: P. Brodatz, Textures (Dover, 1966), digitized by Trygve Randen. The photographs are under
  copyright. Use them for research only, and do not redistribute them.
CVC-ClinicDB (Bernal et al., 2015; https://polyp.grand-challenge.org/CVCClinicDB/): for research
  and education only. Cite its authors, and do not redistribute it.
Micrographs: from NASA's pretrained-microscopy-models (doi:10.1038/s41524-022-00878-5), under the
  MIT licence.
"""
_BRODATZ_MIRROR = (
    "https://raw.githubusercontent.com/siilas/brodatz-matlab/"
    "c35459237386635113b62caa91aa6222fb661980/brodatz-textures/"
)
_CVC_MIRROR = (
    "https://raw.githubusercontent.com/Vidhi1290/Medical-Image-Segmentation-Deep-Learning-Project/"
    "5728121e5c26f7dc7b1b405419e1a3fd9f744ea6/data/PNG/"
)
_NASA_REPOSITORY = (
    "https://raw.githubusercontent.com/nasa/pretrained-microscopy-models/"
    "9b7c4abc1321e81eca7a68d548e5371676fa74fa/benchmark_segmentation_data/"
)
#: The base URLs for each directory of the registry, in the order in which they are tried.
BASE_URLS = {
    # Randen's D1 differs from the file that the recorded results use, so the mirror is required.
    "brodatz": ["https://www.ux.uis.no/~tranden/brodatz/", _BRODATZ_MIRROR],
    "cvc-clinicdb/frames": [_CVC_MIRROR + "Original/"],
    "cvc-clinicdb/masks": [_CVC_MIRROR + "Ground%20Truth/"],
    **{
        f"nasa-microscopy/{task}/{part}": [f"{_NASA_REPOSITORY}{task}/{part}/"]
        for task in ("Super1", "EBC2")
        for part in ("train", "train_annot", "test", "test_annot")
    },
}


def download_research_images(base_urls: Mapping[str, Sequence[str]] = BASE_URLS) -> None:
    """Download each file of the registry that is missing or fails its checksum.

    A base URL is not retried after a connection error or a timeout.
    """
    connection_errors: dict[str, str] = {}  # error message by base URL
    umask = os.umask(0o077)  # the umask can only be read by setting it
    os.umask(umask)
    for name, entry in create_progress_bar(True, iterable=REGISTRY.items(), unit="file"):
        path = research_folder() / name
        if path.is_file() and pooch.file_hash(str(path)) == entry["sha256"]:
            continue
        error_messages = []
        for base_url in base_urls[Path(name).parent.as_posix()]:
            if base_url in connection_errors:
                error_messages.append(connection_errors[base_url])
                continue
            url = base_url + quote(entry.get("remote_name") or path.name)
            try:
                pooch.retrieve(url, entry["sha256"], path.name, path.parent)
                path.chmod(0o666 & ~umask)  # pooch leaves the mode of its temporary file, 0600
                break
            except (OSError, ValueError) as error:
                error_messages.append(f"  {url}: {error}\n")
                if isinstance(error, RequestException) and not isinstance(error, HTTPError):
                    connection_errors[base_url] = error_messages[-1]
        else:
            raise DataError(
                f"Could not download {name}:\n{''.join(error_messages)}"
                f"Run the command again to resume, or save the file manually as {path}."
            )
