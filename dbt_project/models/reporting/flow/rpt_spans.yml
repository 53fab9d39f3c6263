models:
  - name: rpt_spans
    description: One row per span, with how long it takes, allowing for objects that are still open.
    config: {group: flow}
    data_tests:
      - key:
          name: rpt_spans_key
          arguments: {columns: [process, span]}
    columns:
      - name: process
        data_type: varchar
        description: "{{ doc('process') }}"
      - name: span
        data_type: varchar
        description: "{{ doc('span') }}"
      - name: object_count
        data_type: bigint
        description: Objects that were seen to start it.
      - name: reached_count
        data_type: bigint
        description: Those that have got to the end of the span.
      - name: reached_share
        data_type: double
        description: The share that is expected to get there, with a forecast for the open ones.
      - name: p50_seconds
        data_type: double
        description: >-
          Half get there within this calendar time, leaving out those that finish without getting
          there.
      - name: p85_seconds
        data_type: double
        description: The same for 85%.
      - name: p95_seconds
        data_type: double
        description: >-
          The same for 95%. Each is null if so many have not been seen to get there, as when more
          than the rest stall.
      - name: p50_seconds_low
        data_type: double
        description: Lower bound of the median's 90% interval.
      - name: p50_seconds_high
        data_type: double
        description: Upper bound of the median's 90% interval.
      - name: span_number
        data_type: bigint
        description: Its place in the settings; 0 for `cycle`.
      - name: from_statuses
        data_type: varchar
        description: The statuses that start it; null for the object's start.
      - name: to_statuses
        data_type: varchar
        description: The statuses that end it; null for any ending.
      - name: open_count
        data_type: bigint
        description: Objects that are still on their way.
      - name: target
        data_type: varchar
        description: Its target or targets, in words.
      - name: met_count
        data_type: bigint
        description: Objects that got there within their target.
      - name: missed_count
        data_type: bigint
        description: Objects whose time ran out, whether or not they have got there since.
      - name: late_count
        data_type: bigint
        description: Those of them that are still open.
      - name: late_bypassed_count
        data_type: bigint
        description: Those of them that then finished another way.
      - name: at_risk_count
        data_type: bigint
        description: Open objects that are not yet late, but are likelier than not to miss.
      - name: attainment
        data_type: double
        description: met_count as a share of met_count and missed_count.
      - name: expected_attainment
        data_type: double
        description: The same, with a forecast for the open objects that are not yet late.
      - name: flow_efficiency
        data_type: double
        description: Of the calendar time of those that got there, the share in `active` statuses.
