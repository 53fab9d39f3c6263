models:
  - name: int_actor_communities
    description: One row per member of the extended community of each of a process's 100 busiest actors.
