models:
  - name: int_status_parts
    description: One row per status and part that it plays in a span, as a success or in a scenario.
    config: &behind_views {group: scenarios, tags: behind_views}

  - name: int_sample_targets
    description: One row per span and sampled object, with its target.
    config: *behind_views

  - name: int_planning_time
    description: The calendar of working time, for the explorer.
    config: *behind_views
