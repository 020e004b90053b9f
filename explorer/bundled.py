"""The location of the bundled files: the samples, the entry script and its settings."""

from pathlib import Path

_PACKAGE = Path(__file__).parent

# A wheel carries them inside the package; a checkout has them beside it.
ROOT = _PACKAGE / "bundle" if (_PACKAGE / "bundle").is_dir() else _PACKAGE.parent

# How the command tells the app which FILE to open.
FILE_VARIABLE = "BAYES_EXPLORER_FILE"
READING_VARIABLE = "BAYES_EXPLORER_READING"  # how that file is read, as JSON
