"""Bytes to rows: a module for each kind of container, which opens it as a `Table`."""
