models:
  - name: rpt_endings
    description: >-
      One row per ending, and per status that objects stall in: how the objects so far end. Those
      that were deleted before they finished are left out, and so is a process with no ending.
    config:
      group: flow
      meta:
        bars: probability
    data_tests:
      - key:
          name: rpt_endings_key
          arguments: {columns: [process, ending_status, is_stall]}
    columns:
      - name: process
        data_type: varchar
        description: "{{ doc('process') }}"
      - name: ending_status
        data_type: varchar
        description: The ending or, for a stall, the working status.
      - name: is_stall
        data_type: boolean
        description: Objects stop here for good without finishing.
      - name: object_count
        data_type: bigint
        description: Objects that have finished here or, for a stall, are stuck here now.
      - name: expected_count
        data_type: double
        description: Objects that are expected to rest here in the end, open ones by their chances.
      - name: probability
        data_type: double
        description: The same, as a share of all objects.
