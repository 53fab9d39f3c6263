"""Databases and files: connecting, replacing them safely, the work folder and the history."""
