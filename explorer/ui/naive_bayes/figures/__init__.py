"""What the first page draws and exports."""

# A factor's own view registers itself when its module is imported.
from explorer.ui.naive_bayes.figures import words as words
