models:
  - name: int_actors
    description: One row per actor, with its degrees and the change in its outbound mix.
