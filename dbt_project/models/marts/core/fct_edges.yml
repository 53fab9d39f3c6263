models:
  - name: fct_edges
    description: One row per observed from-to pair. Times are of completed stays alone.
    config:
      group: core
      meta:
        bars: transition_count
    data_tests:
      - key:
          name: fct_edges_key
          arguments: {columns: [process, from_status, to_status]}
    columns:
      - name: process
        data_type: varchar
        description: "{{ doc('process') }}"
      - name: from_status
        data_type: varchar
        description: "{{ doc('from_status') }}"
      - name: to_status
        data_type: varchar
        description: "{{ doc('to_status') }}"
      - name: transition_count
        data_type: bigint
        description: "{{ doc('transition_count') }}"
      - name: tied_count
        data_type: bigint
        description: Those transitions that came at the same time as the change before them.
      - name: total_count
        data_type: bigint
        description: All transitions of the process.
      - name: outflow_count
        data_type: bigint
        description: Transitions out of from_status.
      - name: inflow_count
        data_type: bigint
        description: Transitions into from_status.
      - name: visit_count
        data_type: bigint
        description: Stays in from_status, first and last included.
      - name: median_seconds
        data_type: double
        description: Median time in from_status before this move.
      - name: p90_seconds
        data_type: double
        description: 90th percentile of that time.
      - name: sd_seconds
        data_type: double
        description: Sample standard deviation of that time.
      - name: total_weight
        data_type: double
        description: Sum of the weights that moved along the edge.
      - name: is_declared
        data_type: boolean
        description: Whether the declared schema allows the edge; null without a schema.
      - name: median_working_seconds
        data_type: double
        description: Median working time in from_status before this move. Only for activities.
      - name: median_idle_seconds
        data_type: double
        description: Median idle time in from_status before this move. Only for activities.

unit_tests:
  - name: edge_has_its_four_bases
    model: fct_edges
    given:
      - input: ref('int_edges')
        format: csv
        rows: |
          process,from_status,to_status,transition_count,outflow_count,visit_count
          p,A,B,2,2,3
          p,B,C,1,1,2
      - input: ref('int_schema_edges')
        format: csv
        rows: |
          process,from_status,to_status
          p,A,B
    expect:
      format: csv
      rows: |
        from_status,transition_count,total_count,outflow_count,inflow_count,visit_count,is_declared
        A,2,3,2,0,3,true
        B,1,3,1,2,2,false
