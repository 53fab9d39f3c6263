models:
  - name: int_actor_coverage
    description: One row per process, counting the rows that hand-offs leave out.
