models:
  - name: stg_sources
    description: One row per file or table that was read, with the number that stands for it.
