models:
  - name: int_activity_rows
    description: The activities shape as events, with how long each activity was under way.
    config: {group: core}

  - name: int_activity_steps
    description: One row per source row of the activities shape, with what it does to its activity.
    config: {group: core}
