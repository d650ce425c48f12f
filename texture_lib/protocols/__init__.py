"""The book's experiments, to run on any images and with any descriptors.

:func:`sayadi` and :func:`magoulas` score your descriptors beside the book's methods.

Each module with a chapter's name holds that chapter's experiments and their records. An experiment
is a function of an :class:`Album` (a data set), of descriptors and of settings such as the seed,
and returns a table. A :class:`Record` names one full-size run of it, whose result ships in
``results``. An experiment's settings are also the column names of that file.
"""

from .albums import Album
from .record import Record, Tolerance
from .your_own_descriptor import magoulas, sayadi

__all__ = ["Album", "Record", "Tolerance", "magoulas", "sayadi"]
