"""From bytes to a table whose columns have kinds."""
