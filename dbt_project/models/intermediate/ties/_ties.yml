models:
  - name: int_copies
    description: One row per row that equals another in every column, but for the first of them.
    config: {group: core}
    data_tests:
      - key:
          name: int_copies_key
          arguments: {columns: [row_id]}

  - name: int_returns
    description: One row per copy that is a real return to a status.
    config: {group: core}

  - name: int_tie_ranks
    description: >-
      One row per tied event, with its place by the first rule that tells it from the others.
    config: {group: core}

  - name: int_tied_events
    description: One row per event that shares its object and time with another.
    config: {group: core}
    data_tests:
      - key:
          name: int_tied_events_key
          arguments: {columns: [row_id]}

  - name: int_tied_moments
    description: One row per object id and time that several source rows share.
    config: {group: core}

  - name: int_tied_rows
    description: One row per row that shares its object and time with another.
    config: {group: core}

  - name: int_ties_by_chain
    description: >-
      One row per tied event whose place follows from the chain of old and new statuses.
    config: {group: core}
    data_tests:
      - key:
          name: int_ties_by_chain_key
          arguments: {columns: [row_id]}

  - name: int_ties_by_support
    description: >-
      One row per tie and status, placed in the order that untied transitions make likeliest.
    config: {group: core}
    data_tests:
      - key:
          name: int_ties_by_support_key
          arguments: {columns: [tie_id, status_id]}

  - name: int_untied_moments
    description: >-
      One row per object and time, for processes with ties that only other objects can settle.
    config: {group: core}
    data_tests:
      - key:
          name: int_untied_moments_key
          arguments: {columns: [tie_id]}
