models:
  - name: rpt_backtests
    description: One row per past cut-off, horizon, metric and model.
    config:
      meta:
        figures:
          count_coverage: avg(value) filter (metric = 'count_coverage' and model = 'statusflow')
    data_tests:
      - key:
          name: rpt_backtests_key
          arguments: {columns: [process, cutoff_at, "coalesce(horizon_days, 0)", metric, model]}
    columns: &columns
      - name: process
        data_type: varchar
        description: "{{ doc('process') }}"
      - name: cutoff_at
        data_type: timestamp
        description: The forecast knew nothing later than this.
      - name: horizon_days
        data_type: double
        description: Days after the cut-off; null where the metric has no horizon.
      - name: metric
        data_type: varchar
        description: >-
          `next_status_log_loss`, `move_brier`, `finish_brier` and `count_mae` (lower is better);
          `count_coverage` of all counts and `finished_coverage` of the finishes without arrivals
          (both aim at 0.9); `remaining_coverage` (aims at 0.8).
      - name: model
        data_type: varchar
        description: >-
          `statusflow`, the same with its intervals `unwidened`, or a baseline.
      - name: value
        data_type: double
        description: The score.
      - name: case_count
        data_type: bigint
        description: The objects or counts that it averages over.

sources:
  - name: inferred
    schema: "{{ 'statusflow_' if target.type == 'spark' }}inferred"
    tables:
      - name: backtests
        description: Scores of forecasts replayed at past cut-offs.
        columns: *columns
