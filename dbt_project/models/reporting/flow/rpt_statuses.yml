models:
  - name: rpt_statuses
    description: >-
      One row per status: its role, its rework and its share of all waiting.
    config:
      group: flow
      meta:
        bars: waiting_share
    data_tests:
      - key:
          name: rpt_statuses_key
          arguments: {columns: [process, status]}
    columns:
      - name: process
        data_type: varchar
        description: "{{ doc('process') }}"
      - name: status
        data_type: varchar
        description: "{{ doc('status') }}"
      - name: is_initial
        data_type: boolean
        description: At least 2% of objects truly start here.
      - name: is_terminal
        data_type: boolean
        description: Objects here are finished, by inference or by the `terminal` setting.
      - name: is_declared_terminal
        data_type: boolean
        description: The `terminal` setting names it, or a table of milestones plainly ends in it.
      - name: is_resting_place
        data_type: boolean
        description: It is terminal, or a quarter or more of its stays last for good.
      - name: start_share
        data_type: double
        description: Of objects that truly start here.
      - name: ending_share
        data_type: double
        description: Of its stays, the share that is expected to last for good.
      - name: visit_count
        data_type: bigint
        description: Stays in the status.
      - name: object_count
        data_type: bigint
        description: Objects that were ever in it.
      - name: current_count
        data_type: bigint
        description: Objects that are in it now.
      - name: open_count
        data_type: bigint
        description: Unfinished objects that are in it now.
      - name: rework_rate
        data_type: double
        description: The share of its stays that are an object's second or later one.
      - name: waiting_seconds
        data_type: double
        description: >-
          The time that unfinished objects have spent here. An open stay counts by its chance of
          ever ending. 0 for an ending.
      - name: waiting_share
        data_type: double
        description: Of the process's waiting time.
      - name: is_bottleneck
        data_type: boolean
        description: It has the largest waiting share.
      - name: stuck_count
        data_type: bigint
        description: Of the unfinished objects that are in it now, those that are stuck.
      - name: is_late_ending
        data_type: boolean
        description: It is an ending, but only for objects that have already been through one.
      - name: ending_status
        data_type: varchar
        description: >-
          The name of the ending that it is; null for a working status. Endings that are stamped
          together share one name.
