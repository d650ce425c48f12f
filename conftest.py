"""Make nbval run the chapters' sources, and compare their outputs with ``tests/references``."""

from collections import defaultdict
from tempfile import TemporaryDirectory

import jupytext
import pytest
from nbval.plugin import IPyNbCell, IPyNbFile, find_comment_markers, find_metadata_tags

from book.tools import NOTEBOOKS, configure_notebook_environment, references
from book.tools.chapters import CHAPTERS, get_code_cells

configure_notebook_environment()
collect_ignore_glob = ["*.ipynb"]  # users' notebooks run only if named on the command line


@pytest.hookimpl(wrapper=True)
def pytest_collect_file(file_path, parent):
    collectors = yield
    if file_path.suffix != ".py" or not file_path.resolve().is_relative_to(NOTEBOOKS):
        return collectors
    is_selected = file_path.resolve() in CHAPTERS.values() or parent.session.isinitpath(file_path)
    if is_selected and (parent.config.option.nbval or parent.config.option.nbval_lax):
        return [ChapterFile.from_parent(parent, path=file_path)]
    return []


class ChapterFile(IPyNbFile):
    """Collects the code cells of a ``py:percent`` notebook, with their reference outputs."""

    @property
    def hint(self):
        """The instruction that ends a failure message."""
        is_in_toc = self.path.resolve() in CHAPTERS.values()
        prefix = "If the change is intended," if is_in_toc else "Add the notebook to _toc.yml, and"
        return f"{prefix} run `make references CHAPTER={self.path.stem}`."

    def setup(self):
        super().setup()
        self.working_directory = TemporaryDirectory()  # as in the build
        code = f"import os; os.chdir({self.working_directory.name!r}); del os"
        self.kernel.await_reply(self.kernel.execute_cell_input(code))

    def teardown(self):
        super().teardown()  # first, since Windows cannot delete a running kernel's directory
        self.working_directory.cleanup()

    def collect(self):
        # Compare text/plain only: it holds the numbers, and the others hold images and markup.
        self.skip_compare += ("text/html", "text/markdown")
        self.nb = jupytext.read(self.path)
        cells, name = get_code_cells(self.nb), self.path.stem
        expected = (
            references.read_reference(name) if references.get_reference_path(name).exists() else []
        )
        if len(expected) == len(cells):
            for cell, outputs in zip(cells, expected):
                # nbval compares outputs only if the cell has an execution count.
                cell.update(outputs=outputs, execution_count=1)
        else:
            yield StaleReferenceItem.from_parent(self, name="reference")
        for cell_index, cell in enumerate(cells):
            options = defaultdict(bool, check=self.compare_outputs)
            options.update([*find_metadata_tags(cell.metadata), *find_comment_markers(cell.source)])
            yield CellItem.from_parent(
                self, name=f"Cell {cell_index}", cell_num=cell_index, cell=cell, options=options
            )


class CellItem(IPyNbCell):
    def raise_cell_error(self, message, traceback=None):
        if message == "Cell outputs differ":  # nbval's own report truncates the text
            diff = references.format_diff(self.cell.outputs, self.test_outputs)
            traceback = f"{diff}\n\n{self.parent.hint}"
        super().raise_cell_error(message, traceback)


class StaleReferenceItem(pytest.Item):
    """An item that always fails: the reference is missing or has the wrong cell count."""

    def runtest(self):
        message = "The reference is stale: its code cell count differs from the notebook's."
        pytest.fail(f"{message} {self.parent.hint}", pytrace=False)

    def reportinfo(self):
        return self.path, 0, f"{self.path.name}::{self.name}"
