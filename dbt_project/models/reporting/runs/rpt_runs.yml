models:
  - name: rpt_runs
    description: One row, for the run that made these tables.
    config:
      group: runs
      meta:
        figures: {rows_read: max(read_count), rows_rejected: max(rejected_count)}
    data_tests:
      - key:
          name: rpt_runs_key
          arguments: {columns: [run_id]}
      - holds:
          name: source_is_fresh
          config: {severity: warn}
          arguments:
            condition: not is_stale
      - holds:
          name: every_row_is_accounted_for
          arguments:
            condition: >-
              read_count = used_count + repeated_count + filtered_count + rejected_count +
              later_count
    columns:
      - name: run_id
        data_type: varchar
        description: The run's id in Dagster.
      - name: started_at
        data_type: timestamp
        description: When the run read its source.
      - name: source
        data_type: varchar
        description: What it read.
      - name: shape
        data_type: varchar
        description: The shape that it read it as. For `current`, the counts are of recorded rows.
      - name: as_of
        data_type: timestamp
        description: The moment that the results describe.
      - name: source_latest_at
        data_type: timestamp
        description: The source's latest time that is not in the future.
      - name: read_count
        data_type: bigint
        description: Rows read; the next five counts add up to it. Empty rows are not rows.
      - name: used_count
        data_type: bigint
        description: Rows that start a stay, or end one by a delete.
      - name: repeated_count
        data_type: bigint
        description: Rows that repeat the status or were sent twice.
      - name: filtered_count
        data_type: bigint
        description: Rows that the settings leave out.
      - name: rejected_count
        data_type: bigint
        description: Rows in fct_rejected_rows. A row of milestones counts if any of its times is there.
      - name: later_count
        data_type: bigint
        description: Rows dated after as_of.
      - name: resent_count
        data_type: bigint
        description: The part of repeated_count that equals an earlier row in every column.
      - name: gap_count
        data_type: bigint
        description: >-
          Rows whose old status is not the one that the history had reached. For `milestones`,
          endings at an unknown time.
      - name: object_count
        data_type: bigint
        description: Objects with at least one used row.
      - name: is_stale
        data_type: boolean
        description: The source's latest row was over `stale_days` old when the run started.
      - name: threshold
        data_type: double
        description: The rate that the threshold rules asked for.
      - name: fingerprint
        data_type: varchar
        description: Equal for two runs with the same source rows, settings and version.
      - name: report_timezone
        data_type: varchar
        description: The zone in which days begin, and in which the report gives times.
      - name: weight_name
        data_type: varchar
        description: The source's column that the weights are from, if any.
