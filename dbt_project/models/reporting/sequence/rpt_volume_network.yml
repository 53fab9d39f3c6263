models:
  - name: rpt_volume_network
    description: The network from seasonal slots to levels of each status's entries.
    data_tests:
      - key:
          name: rpt_volume_network_key
          arguments: {columns: [process, status, slot, level]}
    columns: &columns
      - name: process
        data_type: varchar
        description: "{{ doc('process') }}"
      - name: status
        data_type: varchar
        description: "{{ doc('status') }}"
      - name: slot
        data_type: varchar
        description: An hour of weekdays or weekends, a day of the week, or any week.
      - name: level
        data_type: bigint
        description: From 1, the quietest, to 8.
      - name: from_count
        data_type: double
        description: The level's lower bound, in entries per period.
      - name: to_count
        data_type: double
        description: Its upper bound; null for the top level.
      - name: probability
        data_type: double
        description: That a period in this slot has this level.

sources:
  - name: inferred
    schema: "{{ 'statusflow_' if target.type == 'spark' }}inferred"
    tables:
      - name: volume_network
        description: Slot-to-level probabilities.
        columns: *columns
