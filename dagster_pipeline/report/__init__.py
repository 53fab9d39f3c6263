"""report.html: one offline file, drawn from the published tables alone.

The page holds the scripts of `vendor`, `shared` and `sections`, in that order. They share their
top-level names. A section is two files in `sections`: its .sql holds named queries, each over one
`$process`, and its .js calls `section(...)` with a function from those queries' rows to elements.
docs/report.md has the recipe.
"""
