models:
  - name: int_actor_names
    description: One row per process and spelling of an actor, with the number that stands for it.
    config: {group: core, tags: behind_views}

  - name: int_events
    description: >-
      One row per usable source row up to as_of, with statuses in their commonest spelling.
    config: {group: core}

  - name: int_run
    description: >-
      One row: the run's settings and the moment that its results describe.
    config: {group: core}

  - name: int_sources
    description: One row per file or table that was read, with the number that stands for it.
    config: {group: core, tags: behind_views}
