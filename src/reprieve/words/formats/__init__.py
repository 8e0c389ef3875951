"""Each format of file, turned into rows."""
