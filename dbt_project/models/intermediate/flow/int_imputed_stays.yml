unit_tests:
  - name: stay_before_an_untimed_ending_borrows_a_length
    model: int_imputed_stays
    overrides:
      vars: {shape: milestones}
    given:
      - input: ref('int_run')
        format: csv
        rows: |
          as_of
          2024-01-10
      - input: ref('int_sampled_stays')
        format: csv
        rows: |
          object_id,step,status,next_status,entered_at,left_at,is_start_known
          timed,1,New,Done,2024-01-01,2024-01-04,true
          timed,2,Done,,2024-01-04,,true
          untimed,1,New,,2024-01-02,2024-01-02,true
          untimed,2,Lost,,2024-01-02,,false
          recent,1,New,,2024-01-09,2024-01-09,true
          recent,2,Lost,,2024-01-09,,false
    expect:
      format: csv
      rows: |
        object_id,next_status,entered_at,left_at
        timed,Done,2024-01-01,2024-01-04
        timed,,2024-01-04,
        untimed,Lost,2024-01-02,2024-01-05
        untimed,,2024-01-05,
        recent,Lost,2024-01-09,2024-01-10
        recent,,2024-01-10,
