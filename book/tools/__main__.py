"""``python -m book.tools references|reproduce|verify [chapter ...]``"""

import argparse

from . import records, references
from .chapters import CHAPTERS

parser = argparse.ArgumentParser(prog="python -m book.tools")
parser.add_argument("command", choices=["references", "reproduce", "verify"])
parser.add_argument("chapters", nargs="*", help="notebook names; by default, all")
parser.add_argument("--cluster", help="the address of a Dask scheduler, for reproduce")
arguments = parser.parse_args()

records_by_chapter = records.get_records_by_chapter()
valid_chapters = list(CHAPTERS if arguments.command == "references" else records_by_chapter)
chapters = arguments.chapters or valid_chapters
if unknown_chapters := set(chapters) - set(valid_chapters):
    parser.error(
        f"invalid chapters for {arguments.command}: {', '.join(unknown_chapters)}; "
        f"choose from {', '.join(valid_chapters)}"
    )

selected_records = [
    record for chapter in chapters for record in records_by_chapter.get(chapter, [])
]
if arguments.command == "references":
    references.regenerate_references(chapters)
elif arguments.command == "verify":
    records.verify(selected_records)
else:
    records.reproduce(selected_records, arguments.cluster)
