groups:
  - {name: forecast, owner: {name: statusflow}}

sources:
  - name: inferred
    schema: "{{ 'statusflow_' if target.type == 'spark' }}inferred"
    tables:
      - name: cell_outlooks
        description: What lies ahead of each cell of open objects.
        columns:
          - {name: process, data_type: varchar}
          - {name: cell_id, data_type: varchar}
          - {name: remaining_p10_seconds, data_type: double}
          - {name: remaining_p50_seconds, data_type: double}
          - {name: remaining_p90_seconds, data_type: double}

      - name: cell_next_statuses
        description: Each cell's likeliest next statuses, from the model that did better in the past.
        columns:
          - {name: process, data_type: varchar}
          - {name: cell_id, data_type: varchar}
          - {name: next_rank, data_type: bigint}
          - {name: next_status, data_type: varchar}
          - {name: probability, data_type: double}

      - name: cell_forecasts
        description: Each cell's chances within each horizon.
        columns:
          - {name: process, data_type: varchar}
          - {name: cell_id, data_type: varchar}
          - {name: horizon_days, data_type: double}
          - {name: move_probability, data_type: double}
          - {name: finish_probability, data_type: double}
          - {name: is_beyond_history, data_type: boolean}

      - name: daily_forecasts
        description: Objects in each status on each coming day, arrivals included.
        columns:
          - {name: process, data_type: varchar}
          - {name: status, data_type: varchar}
          - {name: horizon_days, data_type: double}
          - {name: object_count, data_type: double}
          - {name: object_count_low, data_type: double}
          - {name: object_count_high, data_type: double}

      - name: backlog_dates
        description: How long each share of the backlog that will finish will take.
        columns:
          - {name: process, data_type: varchar}
          - {name: done_share, data_type: double}
          - {name: finishing_count, data_type: double}
          - {name: remaining_seconds, data_type: double}

      - name: delivery_dates
        description: How long it will take until so many more objects have finished.
        columns:
          - {name: process, data_type: varchar}
          - {name: object_count, data_type: bigint}
          - {name: confidence, data_type: double}
          - {name: remaining_seconds, data_type: double}

      - name: slippages
        description: How much sooner and later than forecast such times may turn out, as spreads of logs.
        columns:
          - {name: process, data_type: varchar}
          - {name: early_spread, data_type: double}
          - {name: late_spread, data_type: double}

      - name: backtests
        description: Scores of forecasts replayed at past cut-offs.
        columns: &backtests_columns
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
              `next_status_log_loss`, `move_brier`, `finish_brier` and `count_mae` (lower is
              better); `count_coverage` of all counts and `finished_coverage` of the finishes
              without arrivals (both aim at 0.9); `remaining_coverage` (aims at 0.8).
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

      - name: edge_forecasts
        description: Moves along each edge by each horizon.
        columns: &edge_forecasts_columns
          - name: process
            data_type: varchar
            description: "{{ doc('process') }}"
          - name: from_status
            data_type: varchar
            description: "{{ doc('from_status') }}"
          - name: to_status
            data_type: varchar
            description: "{{ doc('to_status') }}"
          - name: horizon_days
            data_type: double
            description: "{{ doc('horizon_days') }}"
          - name: includes_arrivals
            data_type: boolean
            description: "{{ doc('includes_arrivals') }}"
          - name: transition_count
            data_type: double
            description: Moves expected along the edge by the horizon.
          - name: transition_count_low
            data_type: double
            description: Lower bound of its 90% interval.
          - name: transition_count_high
            data_type: double
            description: Upper bound of its 90% interval.
          - name: weight
            data_type: double
            description: The same in weight; null without weights.
          - name: weight_low
            data_type: double
            description: Lower bound of its 90% interval.
          - name: weight_high
            data_type: double
            description: Upper bound of its 90% interval.
          - name: is_beyond_history
            data_type: boolean
            description: "{{ doc('is_beyond_history') }}"

      - name: period_forecasts
        description: The per-period matrix, propagated.
        columns: &period_forecasts_columns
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

      - name: status_forecasts
        description: Objects in each status at each horizon.
        columns: &status_forecasts_columns
          - name: process
            data_type: varchar
            description: "{{ doc('process') }}"
          - name: status
            data_type: varchar
            description: "{{ doc('status') }}"
          - name: horizon_days
            data_type: double
            description: "{{ doc('horizon_days') }}"
          - name: includes_arrivals
            data_type: boolean
            description: "{{ doc('includes_arrivals') }}"
          - name: object_count
            data_type: double
            description: Objects expected in the status at the horizon.
          - name: object_count_low
            data_type: double
            description: Lower bound of its 90% interval.
          - name: object_count_high
            data_type: double
            description: Upper bound of its 90% interval.
          - name: weight
            data_type: double
            description: The same in weight; null without weights.
          - name: weight_low
            data_type: double
            description: Lower bound of its 90% interval.
          - name: weight_high
            data_type: double
            description: Upper bound of its 90% interval.
          - name: is_beyond_history
            data_type: boolean
            description: "{{ doc('is_beyond_history') }}"

      - name: total_forecasts
        description: Backlog, finishes and arrivals of the whole process.
        columns: &total_forecasts_columns
          - name: process
            data_type: varchar
            description: "{{ doc('process') }}"
          - name: measure
            data_type: varchar
            description: >-
              `backlog` at the horizon, stuck objects included; `arrived` by then; or `finished` by
              then, which counts each open or new object once, at its first ending.
          - name: horizon_days
            data_type: double
            description: "{{ doc('horizon_days') }}"
          - name: includes_arrivals
            data_type: boolean
            description: "{{ doc('includes_arrivals') }}"
          - name: object_count
            data_type: double
            description: The objects expected.
          - name: object_count_low
            data_type: double
            description: Lower bound of its 90% interval.
          - name: object_count_high
            data_type: double
            description: Upper bound of its 90% interval.
          - name: weight
            data_type: double
            description: The same in weight; null without weights.
          - name: weight_low
            data_type: double
            description: Lower bound of its 90% interval.
          - name: weight_high
            data_type: double
            description: Upper bound of its 90% interval.
          - name: is_beyond_history
            data_type: boolean
            description: "{{ doc('is_beyond_history') }}"

      - name: wait_bins
        description: Life tables of each status and edge.
        columns: &wait_bins_columns
          - name: process
            data_type: varchar
            description: "{{ doc('process') }}"
          - name: from_status
            data_type: varchar
            description: The status waited in.
          - name: to_status
            data_type: varchar
            description: The status moved to; null for all stays of from_status together.
          - name: from_seconds
            data_type: double
            description: The band's start. Each band is 19% wider than the last.
          - name: to_seconds
            data_type: double
            description: The band's end.
          - name: moved_count
            data_type: bigint
            description: Stays that ended within the band.
          - name: open_count
            data_type: bigint
            description: Open stays whose age is within it.
          - name: probability
            data_type: double
            description: That a stay ends within the band, allowing for open stays.
          - name: survival
            data_type: double
            description: That a stay outlasts the band, allowing for open stays.

      - name: wait_quantiles
        description: Quantiles of each life table.
        columns: &waits_columns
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

models:
  - name: rpt_backtests
    description: One row per past cut-off, horizon, metric and model.
    config:
      group: forecast
      meta:
        figures:
          count_coverage: avg(value) filter (metric = 'count_coverage' and model = 'statusflow')
    data_tests:
      - key:
          name: rpt_backtests_key
          arguments: {columns: [process, cutoff_at, "coalesce(horizon_days, 0)", metric, model]}
    columns: *backtests_columns

  - name: rpt_edge_forecasts
    description: One row per edge and horizon, without and with new arrivals.
    config: {group: forecast}
    data_tests:
      - key:
          name: rpt_edge_forecasts_key
          arguments: {columns: [process, from_status, to_status, horizon_days, includes_arrivals]}
    columns: *edge_forecasts_columns

  - name: rpt_period_forecasts
    description: >-
      One row per status and coming period: today's objects carried forward by
      fct_period_transitions. It ignores age and arrivals, unlike rpt_status_forecasts.
    config: {group: forecast}
    data_tests:
      - key:
          name: rpt_period_forecasts_key
          arguments: {columns: [process, status, periods_ahead]}
    columns: *period_forecasts_columns

  - name: rpt_status_forecasts
    description: >-
      One row per status and horizon, without and with new arrivals. Endings include the objects
      that are in them already.
    config: {group: forecast}
    data_tests:
      - key:
          name: rpt_status_forecasts_key
          arguments: {columns: [process, status, horizon_days, includes_arrivals]}
      - holds:
          name: status_counts_lie_in_their_intervals
          arguments:
            condition: object_count between object_count_low and object_count_high
    columns: *status_forecasts_columns

  - name: rpt_total_forecasts
    description: One row per total and coming day, without and with new arrivals.
    config: {group: forecast}
    data_tests:
      - key:
          name: rpt_total_forecasts_key
          arguments: {columns: [process, measure, horizon_days, includes_arrivals]}
    columns: *total_forecasts_columns

  - name: rpt_wait_bins
    description: One row per status or edge, and band of waiting time. Empty bands are left out.
    config: {group: forecast}
    data_tests:
      - key:
          name: rpt_wait_bins_key
          arguments: {columns: [process, from_status, "coalesce(to_status, '')", from_seconds]}
    columns: *wait_bins_columns

  - name: rpt_waits
    description: >-
      One row per status or edge: how long stays last, allowing for open ones. A quantile that the
      data does not reach is null.
    config: {group: forecast}
    data_tests:
      - key:
          name: rpt_waits_key
          arguments: {columns: [process, from_status, "coalesce(to_status, '')"]}
    columns: *waits_columns
