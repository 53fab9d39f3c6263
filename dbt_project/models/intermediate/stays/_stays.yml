models:
  - name: int_edges
    description: One row per observed edge, with its count and its waits.
    config: {group: core}

  - name: int_irregular_objects
    description: One row per object with a repeat, a delete or a gap.
    config: {group: core, tags: behind_views}

  - name: int_irregular_stays
    description: One row per stay of an object with a repeat, a delete or a gap.
    config: {group: core, tags: behind_views}

  - name: int_keyed_events
    description: One row per usable source row, in order, with numbers for objects and statuses.
    config: {group: core, tags: behind_views}

  - name: int_keyed_stays
    description: One row per stay, with what is known on entering and on leaving it.
    config: {group: core, tags: behind_views}

  - name: int_status_counts
    description: >-
      One row per status: how its stays begin and end.
    config: {group: core}
    data_tests:
      - key:
          name: int_status_counts_key
          arguments: {columns: [process, status]}

  - name: int_timed_stays
    description: One row per stay, with how it ended and how long it took.
    config: {group: core, tags: behind_views}

  - name: int_stays
    description: One row per stay, with names beside the numbers.
    config: {group: core, tags: behind_views}

  - name: int_stay_work
    description: One row per stay of the activities shape, with the work that was done during it.
    config: {group: core, tags: behind_views}
