models:
  - name: rpt_period_forecasts
    description: >-
      One row per status and coming period: today's objects carried forward by
      fct_period_transitions. It ignores age and arrivals, unlike rpt_status_forecasts.
    data_tests:
      - key:
          name: rpt_period_forecasts_key
          arguments: {columns: [process, status, periods_ahead]}
    columns: &columns
      - name: process
        data_type: varchar
        description: "{{ doc('process') }}"
      - name: status
        data_type: varchar
        description: "{{ doc('status') }}"
      - name: grain
        data_type: varchar
        description: >-
          The period: `day`, `week` or `month`.
      - name: periods_ahead
        data_type: bigint
        description: From 0, which is now, to 30.
      - name: object_count
        data_type: double
        description: Objects expected in the status.

sources:
  - name: inferred
    schema: "{{ 'statusflow_' if target.type == 'spark' }}inferred"
    tables:
      - name: period_forecasts
        description: The per-period matrix, propagated.
        columns: *columns
