"""The Boundaries page: where the models draw their lines, and why."""
