"""report.html: one offline file, drawn from the published tables alone.

A section is two files in `sections`. Its .sql holds named queries, each over one `$process`. Its
.js calls `section(...)` with a function from those queries' rows to elements.
"""
