models:
  - name: rpt_wait_bins
    description: One row per status or edge, and band of waiting time. Empty bands are left out.
    data_tests:
      - key:
          name: rpt_wait_bins_key
          arguments: {columns: [process, from_status, "coalesce(to_status, '')", from_seconds]}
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

sources:
  - name: inferred
    schema: "{{ 'statusflow_' if target.type == 'spark' }}inferred"
    tables:
      - name: wait_bins
        description: Life tables of each status and edge.
        columns: *columns
