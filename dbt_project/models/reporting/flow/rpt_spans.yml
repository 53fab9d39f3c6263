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
        description: >-
          `cycle`, from an object's start to its finish.
      - name: object_count
        data_type: bigint
        description: Objects whose start is known.
      - name: reached_count
        data_type: bigint
        description: Those that have got to the end of the span.
      - name: reached_share
        data_type: double
        description: The share of all objects that is expected to get there.
      - name: p50_seconds
        data_type: double
        description: Half of all objects get there within this time (Kaplan-Meier).
      - name: p85_seconds
        data_type: double
        description: The same for 85%.
      - name: p95_seconds
        data_type: double
        description: >-
          The same for 95%. Each is null if so many have not been seen to get there, as when more
          than the rest stall.
