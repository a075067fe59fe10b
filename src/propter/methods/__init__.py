"""Neural methods. Importing any module here needs the `train` extra."""
