models:
  - name: int_ties_by_support
    description: >-
      One row per tie and status, placed in the order that untied transitions make likeliest.
    data_tests:
      - key:
          name: int_ties_by_support_key
          arguments: {columns: [tie_id, status]}

unit_tests:
  - name: tie_follows_untied_transitions
    model: int_ties_by_support
    given:
      - input: ref('int_untied_moments')
        format: csv
        rows: |
          process,object_id,event_at,status_before,status,status_after,progress
          p,a,2024-01-02,New,Work,Check,0.5
          p,a,2024-01-03,Work,Check,Done,0.5
          p,b,2024-01-02,New,,Done,0.5
      - input: ref('int_tied_events')
        format: csv
        rows: |
          tie_id,process,object_id,event_at,status,is_undecided
          1,p,b,2024-01-02,Check,true
          1,p,b,2024-01-02,Work,true
    expect:
      format: csv
      rows: |
        status,support_position
        Work,1
        Check,2
