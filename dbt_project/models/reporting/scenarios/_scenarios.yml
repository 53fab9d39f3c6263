groups:
  - {name: scenarios, owner: {name: statusflow}}

sources:
  - name: inferred
    schema: "{{ 'statusflow_' if target.type == 'spark' }}inferred"
    tables:
      - name: scenario_figures
        description: Each scenario's figures beside the baseline's.
        columns: &scenario_columns
          - name: process
            data_type: varchar
            description: "{{ doc('process') }}"
          - name: scenario
            data_type: varchar
            description: Its name in the setting `scenarios`.
          - name: measure
            data_type: varchar
            description: >-
              Of objects that start in the next 13 weeks: `cycle_p50_seconds`, `cycle_p85_seconds`,
              `cycle_p95_seconds`, `cycle_mean_seconds`, `success_share` or `attainment`. Of all
              objects, by a horizon: `backlog`, `finished`, `succeeded` or `value`.
          - name: horizon_days
            data_type: double
            description: Days after as_of; null for a measure of new objects.
          - name: value
            data_type: double
            description: With the change. A time is null if it is longer than the history, or endless.
          - name: value_low
            data_type: double
            description: Lower bound of its 90% interval.
          - name: value_high
            data_type: double
            description: Upper bound of its 90% interval.
          - name: baseline_value
            data_type: double
            description: Without the change.
          - name: change_low
            data_type: double
            description: Lower bound of the 90% interval of value minus baseline_value.
          - name: change_high
            data_type: double
            description: Upper bound of that interval.
          - name: span
            data_type: varchar
            description: Whose target `attainment` is about; null for other measures.
          - name: scenario_number
            data_type: bigint
            description: Its place in the setting, from 1.
          - name: note
            data_type: varchar
            description: What was assumed, such as whether waits grow with the queue.

      - name: levers
        description: What each change that is tried unasked would save.
        columns: &lever_columns
          - name: process
            data_type: varchar
            description: "{{ doc('process') }}"
          - name: lever_rank
            data_type: bigint
            description: 1 for the largest saved_seconds.
          - name: kind
            data_type: varchar
            description: "`wait` takes a quarter off the status's waits. `rework` halves an exit's share."
          - name: status
            data_type: varchar
            description: "{{ doc('status') }}"
          - name: next_status
            data_type: varchar
            description: Where the rework exit leads; null for a wait.
          - name: share
            data_type: double
            description: That exit's share of the status's moves, or of an ending's stays, before it is halved.
          - name: saved_seconds
            data_type: double
            description: Of baseline_seconds. It is negative if the change would cost time.
          - name: saved_seconds_low
            data_type: double
            description: Lower bound of its 90% interval.
          - name: saved_seconds_high
            data_type: double
            description: Upper bound of its 90% interval.
          - name: saved_p50_seconds
            data_type: double
            description: Of the median cycle; null if that is longer than the history, or endless.
          - name: saved_p85_seconds
            data_type: double
            description: The same for the 85th percentile.
          - name: baseline_seconds
            data_type: double
            description: The mean cycle of objects that start in the next 13 weeks, and finish.
          - name: note
            data_type: varchar
            description: What was assumed, such as whether waits grow with the queue.

models:
  - name: rpt_scenarios
    description: >-
      One row per scenario and measure, and per horizon or span where the measure has those.
    config: {group: scenarios}
    columns: *scenario_columns
    data_tests:
      - key:
          name: rpt_scenarios_key
          arguments:
            columns: [process, scenario, measure, "coalesce(horizon_days, 0)", "coalesce(span, '')"]

  - name: rpt_levers
    description: >-
      One row per wait that could be cut by a quarter, and per rework loop that could be halved,
      with what that would save of a new object's cycle.
    config: {group: scenarios}
    columns: *lever_columns
    data_tests:
      - key:
          name: rpt_levers_key
          arguments: {columns: [process, lever_rank]}
