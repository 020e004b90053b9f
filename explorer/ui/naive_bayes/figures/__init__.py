"""What the first page draws and exports."""
