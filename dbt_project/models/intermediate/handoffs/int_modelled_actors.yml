models:
  - name: int_modelled_actors
    description: One row per actor of each network that p1 is fitted on.
