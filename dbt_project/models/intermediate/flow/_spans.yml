models:
  - name: int_object_spans
    description: One row per span and object, with its state, its target and its active time.
    config: {group: flow, tags: behind_views}

  - name: int_open_spans
    description: One row per open span whose chances are wanted, with its cell.
    config: {group: flow}

  - name: int_span_bounds
    description: One row per span and object, with how it stands and up to when it counts.
    config: {group: flow}

  - name: int_span_cells
    description: One row per span, cell and bin of the time left to a target.
    config: {group: flow}

  - name: int_span_chances
    description: One row per open span, with its chances of getting there and of being late.
    config: {group: flow, tags: behind_views}

  - name: int_span_clocks
    description: One row per span and object with a target, with its elapsed time and due date.
    config: {group: flow}

  - name: int_span_lengths
    description: One row per span and object, with its calendar time so far.
    config: {group: flow}

  - name: int_span_names
    description: One row per span, and per target of a span, in words.
    config: {group: flow, tags: behind_views}

  - name: int_span_notes
    description: One row per thing that a reader of the spans and targets should know.
    config: {group: flow}

  - name: int_span_paths
    description: One row per declared span and path, with the steps that start and end it.
    config: {group: flow}

  - name: int_span_statuses
    description: One row per span and status that ends it, pauses it or is on the way to its end.
    config: {group: flow}

  - name: int_span_work
    description: One row per span and object, with its time in active statuses.
    config: {group: flow}

  - name: int_spans
    description: One row per process and span.
    config: {group: flow}

  - name: int_chosen_targets
    description: One row per span and set of attributes that has a target for it.
    config: {group: flow}

  - name: int_target_matches
    description: One row per target and set of attributes that it applies to.
    config: {group: flow}
