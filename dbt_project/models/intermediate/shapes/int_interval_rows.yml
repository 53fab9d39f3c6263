unit_tests:
  # The delete has an id and a hash that no row has, and sorts after any row of its moment.
  - name: end_that_nothing_follows_is_a_delete
    model: int_interval_rows
    overrides: &intervals
      vars: {shape: intervals}
    given:
      - &run
        input: ref('stg_run')
        format: sql
        rows: select timestamp '2024-06-01' as started_at, null::timestamp as requested_as_of
      - input: ref('int_placed_rows')
        format: csv
        rows: |
          process,row_id,row_hash,object_id,status,event_at,end_at,is_deleted,order_text
          p,1,11,a,Open,2024-01-01,2024-01-05,false,1
          p,2,12,a,Done,2024-01-05,2024-01-09,false,2
    expect:
      format: csv
      rows: |
        row_id,row_hash,status,event_at,order_text,is_deleted,is_from_source
        1,11,Open,2024-01-01,1,false,true
        2,12,Done,2024-01-05,2,false,true
        549755813890,-12,Done,2024-01-09,~,true,false

  - name: interval_with_no_end_or_a_future_one_still_lasts
    model: int_interval_rows
    overrides: *intervals
    given:
      - *run
      - input: ref('int_placed_rows')
        format: csv
        rows: |
          process,row_id,object_id,status,event_at,end_at,is_deleted
          p,1,no end,Open,2024-01-01,,false
          p,2,future end,Open,2024-01-01,2024-06-02,false
          p,3,just ended,Open,2024-01-01,2024-06-01,false
    expect:
      format: csv
      rows: |
        object_id,event_at,is_deleted
        no end,2024-01-01,false
        future end,2024-01-01,false
        just ended,2024-01-01,false
        just ended,2024-06-01,true

  - name: intervals_a_second_or_exactly_a_day_apart_touch
    model: int_interval_rows
    overrides: *intervals
    given:
      - *run
      - input: ref('int_placed_rows')
        format: csv
        rows: |
          process,row_id,object_id,status,event_at,end_at,is_deleted
          p,1,a second,Open,2024-01-01,2024-01-04 23:59:59,false
          p,2,a second,Done,2024-01-05,,false
          p,3,two seconds,Open,2024-01-01,2024-01-04 23:59:58,false
          p,4,two seconds,Done,2024-01-05,,false
          p,5,a day,Open,2024-01-01,2024-01-04,false
          p,6,a day,Done,2024-01-05,,false
          p,7,two days,Open,2024-01-01,2024-01-03,false
          p,8,two days,Done,2024-01-05,,false
    expect:
      format: csv
      rows: |
        object_id,event_at,is_deleted
        a second,2024-01-01,false
        a second,2024-01-05,false
        two seconds,2024-01-01,false
        two seconds,2024-01-04 23:59:58,true
        two seconds,2024-01-05,false
        a day,2024-01-01,false
        a day,2024-01-05,false
        two days,2024-01-01,false
        two days,2024-01-03,true
        two days,2024-01-05,false

  # Row 1 still covers the days after rows 3 and 4. Row 5 is of another process.
  - name: intervals_within_an_earlier_one_count_and_leave_no_hole
    model: int_interval_rows
    overrides: *intervals
    given:
      - *run
      - input: ref('int_placed_rows')
        format: csv
        rows: |
          row_id,process,object_id,status,event_at,end_at,is_deleted
          1,p,a,Open,2024-01-01,2024-01-10,false
          2,p,a,Held,2024-01-02,2024-01-03,false
          3,p,a,Held,2024-01-02,2024-01-03,false
          4,p,a,Work,2024-01-05,2024-01-06,false
          5,q,a,Open,2024-01-02,,false
          6,p,a,Done,2024-01-10,,false
    expect:
      format: csv
      rows: |
        row_id,rejection_reason
        1,
        2,
        3,
        4,
        5,
        6,

  - name: copies_of_an_interval_end_once
    model: int_interval_rows
    overrides: *intervals
    given:
      - *run
      - input: ref('int_placed_rows')
        format: csv
        rows: |
          process,row_id,object_id,status,event_at,end_at,is_deleted
          p,1,a,Open,2024-01-01,2024-01-05,false
          p,2,a,Open,2024-01-01,2024-01-05,false
    expect:
      format: csv
      rows: |
        event_at,is_deleted,rejection_reason
        2024-01-01,false,
        2024-01-01,false,
        2024-01-05,true,

  - name: open_interval_takes_the_end_that_a_later_extract_gives_it
    model: int_interval_rows
    overrides: *intervals
    given:
      - *run
      - input: ref('int_placed_rows')
        format: csv
        rows: |
          process,row_id,object_id,status,event_at,end_at,is_deleted
          p,1,a,Open,2024-01-01,,false
          p,2,a,Open,2024-01-01,2024-01-05,false
          p,3,a,Done,2024-01-05,,false
    expect:
      format: csv
      rows: |
        row_id,rejection_reason
        1,
        2,
        3,

  - name: intervals_that_start_together_are_ordered_by_their_ends
    model: int_interval_rows
    overrides: *intervals
    given:
      - *run
      - input: ref('int_placed_rows')
        format: csv
        rows: |
          process,row_id,object_id,status,event_at,end_at,is_deleted
          p,1,a,Work,2024-01-01,,false
          p,2,a,Open,2024-01-01,2024-01-01,false
    expect:
      format: csv
      rows: |
        row_id,order_text,rejection_reason
        2,2024-01-01 00:00:00,
        1,9999-12-31 00:00:00,

  - name: rejected_interval_keeps_its_reason_and_implies_no_delete
    model: int_interval_rows
    overrides: *intervals
    given:
      - *run
      - input: ref('int_placed_rows')
        format: csv
        rows: |
          process,row_id,object_id,status,event_at,end_at,is_deleted,rejection_reason
          p,1,a,,2024-01-01,2024-01-10,false,no status
          p,2,a,Open,2024-01-02,,false,
    expect:
      format: csv
      rows: |
        row_id,rejection_reason
        1,no status
        2,

  - name: interval_that_is_marked_deleted_is_not_deleted_again
    model: int_interval_rows
    overrides: *intervals
    given:
      - *run
      - input: ref('int_placed_rows')
        format: csv
        rows: |
          process,row_id,object_id,status,event_at,end_at,is_deleted
          p,1,a,Open,2024-01-01,2024-01-05,true
    expect:
      format: csv
      rows: |
        event_at,is_deleted,is_from_source
        2024-01-01,true,true

  - name: delete_that_gives_no_status_takes_the_one_before
    model: int_interval_rows
    overrides: *intervals
    given:
      - *run
      - input: ref('int_placed_rows')
        format: csv
        rows: |
          process,row_id,object_id,status,event_at,end_at,is_deleted,rejection_reason
          p,1,a,Open,2024-01-01,2024-01-02,false,
          p,2,a,,2024-01-02,,true,no status
          p,3,b,,2024-01-02,,true,no status
    expect:
      format: csv
      rows: |
        row_id,status,is_deleted,rejection_reason
        1,Open,false,
        2,Open,true,
        3,,true,no status

  - name: status_that_is_closed_at_once_is_an_ending
    model: int_interval_rows
    overrides: *intervals
    given:
      - *run
      - input: ref('int_placed_rows')
        format: csv
        rows: |
          process,row_id,object_id,status,event_at,end_at,is_deleted
          p,1,a,Open,2024-01-01,2024-01-02,false
          p,2,a,Closed,2024-01-02,2024-01-02,false
          p,3,b,Open,2024-01-01,2024-01-01,false
    expect:
      format: csv
      rows: |
        object_id,status,is_deleted
        a,Open,false
        a,Closed,false
        b,Open,false
        b,Open,true
