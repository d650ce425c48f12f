"""``python -m texture_lib.data``: print the terms of use, then download the research images."""

import sys

import pooch

from .download import TERMS, download_research_images
from .research import DataError, research_folder

print(f"{TERMS}\nAbout 105 MB will be downloaded to {research_folder()}.", flush=True)
if sys.stdin.isatty() and input("Accept these terms? [y/N] ").strip().lower() not in ("y", "yes"):
    sys.exit("Nothing was downloaded.")
pooch.get_logger().setLevel("WARNING")
try:
    download_research_images()
except DataError as error:
    sys.exit(str(error))
print("All files are downloaded and verified.")
