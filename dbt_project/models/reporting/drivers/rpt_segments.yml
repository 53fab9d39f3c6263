models:
  - name: rpt_segments
    description: One row per factor, level and span, with how those objects do. Nothing is held equal.
    config: {group: drivers}
    data_tests:
      - key:
          name: rpt_segments_key
          arguments: {columns: [process, factor, level, span]}
    columns:
      - name: process
        data_type: varchar
        description: "{{ doc('process') }}"
      - name: factor
        data_type: varchar
        description: >-
          An attribute or predictor, `actor`, `weight band` or `start period`.
      - name: level
        data_type: varchar
        description: >-
          The objects' latest value of it, or `(empty)`. A band includes its lower bound.
      - name: span
        data_type: varchar
        description: "{{ doc('span') }}"
      - name: object_count
        data_type: bigint
        description: Objects with this level that were seen to start the span.
      - name: reached_count
        data_type: bigint
        description: Those that have got to its end.
      - name: open_count
        data_type: bigint
        description: Those that are still on their way.
      - name: p50_seconds
        data_type: double
        description: Half get there within this calendar time, as in rpt_spans.
      - name: p50_seconds_low
        data_type: double
        description: Lower bound of the median's 90% interval.
      - name: p50_seconds_high
        data_type: double
        description: Upper bound of the median's 90% interval.
      - name: p85_seconds
        data_type: double
        description: The same for 85%.
      - name: p95_seconds
        data_type: double
        description: The same for 95%.
      - name: attainment
        data_type: double
        description: The share that met their target, of those for which that is decided.
      - name: expected_attainment
        data_type: double
        description: The same, with a forecast for the open objects that are not yet late.
      - name: success_share
        data_type: double
        description: The share that succeed. An open object counts by its chance.
