groups:
  - {name: drivers, owner: {name: statusflow}}

sources:
  - name: inferred
    schema: "{{ 'statusflow_' if target.type == 'spark' }}inferred"
    tables:
      - name: factors
        description: The factors that the user's columns give, with a row for each band of numbers.
        columns:
          - {name: process, data_type: varchar}
          - {name: factor, data_type: varchar}
          - {name: source, data_type: varchar}
          - {name: column_name, data_type: varchar}
          - {name: level, data_type: varchar}
          - {name: from_value, data_type: double}
          - {name: to_value, data_type: double}

      - name: drivers
        description: Each level's ratio to its factor's other levels.
        columns: &drivers_columns
          - name: process
            data_type: varchar
            description: "{{ doc('process') }}"
          - name: measure
            data_type: varchar
            description: >-
              `wait` in a status, the whole `cycle`, the share with any `rework`, or the share with
              `success`.
          - name: status
            data_type: varchar
            description: The status of a wait; null for the other measures.
          - name: factor
            data_type: varchar
            description: >-
              An attribute or predictor, `actor`, `weight band`, `start period` or `detour`.
          - name: level
            data_type: varchar
            description: The factor's value. For a detour, the status that is passed through.
          - name: object_count
            data_type: bigint
            description: The objects with this level that were compared; an estimate on a large log.
          - name: ratio
            data_type: double
            description: The measure for this level over that for the factor's other levels, other factors held equal.
          - name: ratio_low
            data_type: double
            description: Lower bound of its 90% interval.
          - name: ratio_high
            data_type: double
            description: Upper bound of its 90% interval.
          - name: is_credible
            data_type: boolean
            description: The ratio is large enough to matter, and beyond chance even among so many comparisons.
          - name: excess_seconds
            data_type: double
            description: For a wait or the cycle, the time that these objects took beyond the other levels' pace, in all.
          - name: excess_count
            data_type: double
            description: For rework or success, the objects that had it beyond the other levels' share.

models:
  - name: rpt_drivers
    description: >-
      One row per measure, status, factor and level of ten or more objects: how it differs from the
      factor's other levels. These are associations, and need not be causes.
    config: {group: drivers}
    columns: *drivers_columns
    data_tests:
      - key:
          name: rpt_drivers_key
          arguments: {columns: [process, measure, "coalesce(status, '')", factor, level]}
