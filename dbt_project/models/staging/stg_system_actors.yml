models:
  - name: stg_system_actors
    description: One row per account that is no person or team.
