models:
  - name: int_milestone_cells
    description: One row per filled cell of a milestone's column, and one per row that has none.
    config: {group: core}

  - name: int_milestone_closings
    description: One row per object, with the ending that it has reached at an unknown time, if any.
    config: {group: core}

  - name: int_milestone_endings
    description: One row per milestone, with whether it is plain that objects end there.
    config: {group: core}

  - name: int_milestone_names
    description: One row per milestone and per value of the status column, with its declared roles.
    config: {group: core}

  - name: int_milestone_row_counts
    description: One row, which says what became of the rows of a table of milestones.
    config: {group: core}

  - name: int_milestone_rows
    description: The milestones shape as events.
    config: {group: core}
    data_tests:
      - key:
          name: int_milestone_rows_key
          arguments: {columns: [row_id]}

  - name: int_milestone_stages
    description: One row per object and milestone that it has reached, with whether it is misdated.
    config: {group: core}

  - name: int_milestone_times
    description: One row per object and milestone that it has reached, from its newest row.
    config: {group: core}
