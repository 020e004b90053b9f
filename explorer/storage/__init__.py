"""Links and lesson files: one versioned format, which every later release must open."""
