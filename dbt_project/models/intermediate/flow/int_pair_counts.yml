models:
  - name: int_pair_counts
    description: One row per pair of consecutive statuses, repeats included.
