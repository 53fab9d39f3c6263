models:
  - name: rpt_waits
    description: >-
      One row per status or edge: how long stays last, allowing for open ones. A quantile that the
      data does not reach is null.
    data_tests:
      - key:
          name: rpt_waits_key
          arguments: {columns: [process, from_status, "coalesce(to_status, '')"]}
    columns: &columns
      - name: process
        data_type: varchar
        description: "{{ doc('process') }}"
      - name: from_status
        data_type: varchar
        description: The status waited in.
      - name: to_status
        data_type: varchar
        description: The status moved to; null for all stays of from_status together.
      - name: moved_count
        data_type: bigint
        description: Completed stays.
      - name: open_count
        data_type: bigint
        description: Open stays.
      - name: p10_seconds
        data_type: double
        description: A tenth have left by then.
      - name: p50_seconds
        data_type: double
        description: The median wait.
      - name: p85_seconds
        data_type: double
        description: 85% have left by then.
      - name: p90_seconds
        data_type: double
        description: 90% have left by then.
      - name: p95_seconds
        data_type: double
        description: 95% have left by then.

sources:
  - name: inferred
    schema: "{{ 'statusflow_' if target.type == 'spark' }}inferred"
    tables:
      - name: wait_quantiles
        description: Quantiles of each life table.
        columns: *columns
