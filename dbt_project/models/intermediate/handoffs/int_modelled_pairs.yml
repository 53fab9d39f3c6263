models:
  - name: int_modelled_pairs
    description: One row per pair whose two actors are both modelled.
