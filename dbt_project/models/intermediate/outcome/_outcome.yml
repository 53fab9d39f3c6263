models:
  - name: int_outcome_cells
    description: One row per cell of like open objects.
    config: {group: outcome}

  - name: int_outcome_objects
    description: One row per open object, if there is a success status.
    config: {group: outcome}

  - name: int_success_statuses
    description: One row per status that counts as a success.
    config: {group: outcome}

  - name: int_successes
    description: One row per object that has reached a success status.
    config: {group: outcome}
