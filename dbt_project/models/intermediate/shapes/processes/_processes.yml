models:
  - name: int_passed_objects
    description: One row per id and spelling of a process whose rows belong under another process.
    config: {group: core}
    data_tests:
      - key:
          name: int_passed_objects_key
          arguments: {columns: [object_id, process]}

  - name: int_placed_rows
    description: One row per source row, under the latest process of its object.
    config: {group: core}

  - name: int_process_links
    description: >-
      One row per part of an id that has several, and whether its object passed on to the next part.
    config: {group: core}

  - name: int_process_notes
    description: One row per way in which rows were put under another process than their own.
    config: {group: core}

  - name: int_process_parts
    description: One row per id and process, with how its rows there begin and end.
    config: {group: core}

  - name: int_process_rows
    description: One row per usable row of the processes that share an id with another.
    config: {group: core}
