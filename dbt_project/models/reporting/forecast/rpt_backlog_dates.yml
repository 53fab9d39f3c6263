models:
  - name: rpt_backlog_dates
    description: >-
      One row per process and share of today's open objects, with the middle estimate of when that
      many are done. For a date that is 85% sure, see `rpt_delivery_dates`.
    config: {group: forecast}
    data_tests:
      - key:
          name: rpt_backlog_dates_key
          arguments: {columns: [process, done_share]}
    columns:
      - name: process
        data_type: varchar
        description: "{{ doc('process') }}"
      - name: done_share
        data_type: double
        description: How many of finishing_count are done, 0.5, 0.85 or 0.95. This is not a confidence.
      - name: open_count
        data_type: bigint
        description: The objects that are open today.
      - name: remaining_seconds
        data_type: double
        description: Until that share is expected to be finished; null if the history cannot tell.
      - name: done_at
        data_type: timestamp
        description: as_of plus that time. It is about as likely to be missed as to be met.
      - name: finishing_count
        data_type: double
        description: The open objects that are not stuck, less those that are expected to stall.
      - name: stuck_share
        data_type: double
        description: Of the open objects, those that are stuck.
