models:
  - name: int_cells
    description: One row per cell of like objects.
    config: {group: flow}

  - name: int_counted_stays
    description: One row per stay, under the status that its object is counted in.
    config: {group: flow}

  - name: int_current_stays
    description: >-
      One row per unfinished object, with its cell of like objects, and per cell of finished ones.
    config: {group: flow}

  - name: int_earlier_stays
    description: One row per stay that decides an object's state, though it is not its last.
    config: {group: flow, tags: behind_views}

  - name: int_flow_notes
    description: One row per thing that a reader of a process's flow should know.
    config: {group: flow}

  - name: int_imputed_stays
    description: One row per sampled stay, with a likely time for each ending that has none.
    config: {group: flow}

  - name: int_milestone_notes
    description: One row per process and thing that was decided in reading a table of milestones.
    config: {group: flow}

  - name: int_object_states
    description: One row per object, with its state at as_of and its cycle time.
    config: {group: flow, tags: behind_views}

  - name: int_objects
    description: >-
      One row per object: whether and when it finished.
    config: {group: flow, tags: behind_views}

  - name: int_pair_counts
    description: One row per pair of consecutive statuses, repeats included.
    config: {group: flow}

  - name: int_path_endings
    description: >-
      One row per path_key and step: whether the object is finished there.
    config: {group: flow}

  - name: int_path_verdicts
    description: One row per path_key, with its objects' present step and the one that they finished at.
    config: {group: flow, tags: behind_views}

  - name: int_sampled_objects
    description: One row per object of the bounded sample that the models are fitted on.
    config: {group: flow}

  - name: int_sampled_stays
    description: Every stay of a bounded sample of objects, which the models are fitted on.
    config: {group: flow}

  - name: int_status_waits
    description: One row per status, with its role and its share of all waiting time.
    config: {group: flow}

  - name: int_stay_sample
    description: The sampled stays, with their endings.
    config: {group: flow}

  - name: int_stuck_chances
    description: One row per open object, with its chance of never moving.
    config: {group: flow, tags: behind_views}

  - name: int_suggested_endings
    description: One row per working status that the notes suggest naming in `terminal`.
    config: {group: flow}

  - name: int_suspect_steps
    description: One row per object and step that was probably recorded wrongly.
    config: {group: flow}

  - name: int_wait_counts
    description: Stays counted by how they ended and how long they had lasted.
    config: {group: flow}
