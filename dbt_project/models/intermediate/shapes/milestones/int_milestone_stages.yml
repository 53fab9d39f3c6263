unit_tests:
  - name: time_that_would_leave_a_finished_object_open_is_misdated
    model: int_milestone_stages
    given:
      - input: ref('int_milestone_times')
        format: sql
        rows: |
          select 'p' as process, * from (values
              ('late', 1, date '2024-01-01'), ('late', 2, '2024-01-05'), ('late', 3, '2024-01-03'),
              ('early', 1, '2024-01-02'), ('early', 3, '2024-01-01'),
              ('open', 1, '2024-01-02'), ('open', 2, '2024-01-01')
          ) as times (object_id, milestone_number, reached_at)
      - input: ref('int_milestone_endings')
        format: sql
        rows: |
          select
              n as milestone_number, '' as spelling, '' as status_key, false as says_broken_off,
              n = 3 as is_ending
          from (values (1), (2), (3)) as numbers (n)
    expect:
      format: csv
      rows: |
        object_id,milestone_number,is_misdated
        late,1,false
        late,2,true
        late,3,false
        early,1,false
        early,3,true
        open,1,false
        open,2,false
