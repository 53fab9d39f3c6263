unit_tests:
  - name: edge_sums_up_its_transitions
    model: int_edges
    given:
      - input: ref('int_timed_stays')
        format: csv
        rows: |
          status_id,next_id,duration_seconds,exit_weight
          1,2,0,1
          1,2,10,2
          2,3,4,
      - input: ref('int_status_counts')
        format: csv
        rows: |
          status_id,process,status,visit_count,outflow_count
          1,p,A,3,2
          2,p,B,2,1
          3,p,C,1,0
    expect:
      format: csv
      rows: |
        from_status,to_status,transition_count,tied_count,outflow_count,visit_count,median_seconds,p90_seconds,total_weight
        A,B,2,1,2,3,5,9,3
        B,C,1,0,1,2,4,4,

  - name: edge_has_its_median_working_and_idle_time
    model: int_edges
    given:
      - input: ref('int_timed_stays')
        format: csv
        rows: |
          status_id,next_id,working_seconds,idle_seconds
          1,2,1,50
          1,2,2,10
          1,2,9,20
      - input: ref('int_status_counts')
        format: csv
        rows: |
          status_id,status
          1,A
          2,B
    expect:
      format: csv
      rows: |
        from_status,median_working_seconds,median_idle_seconds
        A,2,20
