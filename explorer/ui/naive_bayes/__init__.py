"""The first page: edit a table, and watch the working."""
