models:
  - name: int_activity_rows
    description: The activities shape as events, with how long each activity was under way.
    config: {group: core}

unit_tests:
  # Each end has a row that is no event, from which as_of is taken.
  - name: gaps_delete_nothing_and_overlaps_are_kept
    model: int_activity_rows
    overrides: &activities
      vars: {shape: activities}
    given:
      - input: ref('int_placed_rows')
        format: csv
        rows: |
          row_id,row_hash,object_id,status,event_at,end_at,is_deleted
          1,1,a,A,2024-01-01,2024-01-02,false
          2,2,a,B,2024-01-04,2024-01-07,false
          3,3,a,C,2024-01-05,2024-01-06,false
    expect:
      format: csv
      rows: |
        status,event_at,until_at,is_event,is_from_source,is_deleted
        A,2024-01-01,2024-01-02,true,true,false
        B,2024-01-04,2024-01-07,true,true,false
        C,2024-01-05,2024-01-06,true,true,false
        A,2024-01-02,2024-01-02,false,false,false
        B,2024-01-07,2024-01-07,false,false,false
        C,2024-01-06,2024-01-06,false,false,false

  # Closed has an end on no row, so it is not running.
  - name: activity_with_no_end_lasts_until_the_next_begins
    model: int_activity_rows
    overrides: *activities
    given:
      - input: ref('int_placed_rows')
        format: csv
        rows: |
          row_id,row_hash,object_id,status,event_at,end_at
          1,1,a,A,2024-01-01,
          2,2,a,B,2024-01-03,0001-01-01
          3,3,b,A,2024-01-01,2024-01-01
          4,4,b,B,2024-01-02,2024-01-02
          5,5,b,Closed,2024-01-03,
    expect:
      format: csv
      rows: |
        object_id,status,until_at
        a,A,2024-01-03
        a,B,
        b,A,2024-01-01
        b,B,2024-01-02
        b,Closed,2024-01-03

  - name: activity_with_no_start_or_an_end_before_it_is_an_instant
    model: int_activity_rows
    overrides: *activities
    given:
      - input: ref('int_placed_rows')
        format: csv
        rows: |
          row_id,row_hash,object_id,status,event_at,end_at,stated_end_at,time_text,rejection_reason
          1,1,a,A,,2024-01-02,2024-01-02,,no time
          2,2,a,B,,2024-01-03,2024-01-03,NaT,unreadable time
          3,3,a,C,2024-01-05,,2024-01-04,,
          4,4,a,D,,2024-01-06,2024-01-06,soon,unreadable time
          5,5,a,E,,,,,no time
          6,6,,F,,2024-01-07,2024-01-07,,no id
          7,7,b,C,2024-01-05,2024-01-05,2024-01-05,,
    expect:
      format: csv
      rows: |
        status,event_at,until_at,rejection_reason
        A,2024-01-02,2024-01-02,
        B,2024-01-03,2024-01-03,
        C,2024-01-05,2024-01-05,
        D,,,unreadable time
        E,,,no time
        F,,,no id
        C,2024-01-05,2024-01-05,

  # C has no start, and is an instant. D is still running.
  - name: starts_are_paired_with_completes_of_their_own_activity
    model: int_activity_rows
    overrides: *activities
    given:
      - input: ref('int_placed_rows')
        format: csv
        rows: |
          row_id,row_hash,object_id,status,event_at,lifecycle
          1,1,a,A,2024-01-01,START
          2,2,a,B,2024-01-02,begin
          3,3,a,a,2024-01-03,Complete
          4,4,a,B,2024-01-04,end
          5,5,a,C,2024-01-05,completed
          6,6,a,D,2024-01-06,started
    expect:
      format: csv
      rows: |
        status,event_at,until_at,is_event
        A,2024-01-01,2024-01-03,true
        B,2024-01-02,2024-01-04,true
        a,2024-01-03,2024-01-03,false
        B,2024-01-04,2024-01-04,false
        C,2024-01-05,2024-01-05,true
        D,2024-01-06,,true

  - name: activity_may_run_twice_at_once
    model: int_activity_rows
    overrides: *activities
    given:
      - input: ref('int_placed_rows')
        format: csv
        rows: |
          row_id,row_hash,object_id,status,event_at,lifecycle
          1,1,a,A,2024-01-01,start
          2,2,a,A,2024-01-02,start
          3,3,a,A,2024-01-03,complete
          4,4,a,A,2024-01-04,complete
    expect:
      format: csv
      rows: |
        status,event_at,until_at,is_event
        A,2024-01-01,2024-01-02,true
        A,2024-01-02,2024-01-03,true
        A,2024-01-03,2024-01-04,false
        A,2024-01-04,2024-01-04,false

  - name: start_whose_complete_is_lost_takes_no_later_one
    model: int_activity_rows
    overrides: *activities
    given:
      - input: ref('int_placed_rows')
        format: csv
        rows: |
          row_id,row_hash,object_id,status,event_at,lifecycle
          1,1,a,A,2024-01-01,start
          2,2,a,B,2024-01-02,complete
          3,3,a,A,2024-01-05,start
          4,4,a,A,2024-01-06,complete
    expect:
      format: csv
      rows: |
        status,event_at,until_at,is_event
        A,2024-01-01,2024-01-02,true
        B,2024-01-02,2024-01-02,true
        A,2024-01-05,2024-01-06,true
        A,2024-01-06,2024-01-06,false

  - name: activity_that_starts_again_as_it_completes_is_running
    model: int_activity_rows
    overrides: *activities
    given:
      - input: ref('int_placed_rows')
        format: csv
        rows: |
          row_id,row_hash,object_id,status,event_at,lifecycle
          1,1,a,A,2024-01-01,start
          2,2,a,A,2024-01-02,complete
          3,3,a,A,2024-01-02,start
    expect:
      format: csv
      rows: |
        status,event_at,until_at,is_event
        A,2024-01-01,2024-01-02,true
        A,2024-01-02,2024-01-02,true
        A,2024-01-02,,false

  - name: planned_and_suspended_time_is_not_work
    model: int_activity_rows
    overrides: *activities
    given:
      - input: ref('int_placed_rows')
        format: csv
        rows: |
          row_id,row_hash,object_id,status,event_at,lifecycle
          1,1,a,A,2024-01-01,schedule
          2,2,a,A,2024-01-02,start
          3,3,a,A,2024-01-03,suspend
          4,4,a,A,2024-01-04,resume
          5,5,a,A,2024-01-05,suspend
          6,6,a,A,2024-01-06,complete
          7,7,a,B,2024-01-07,autoskip
          8,8,a,C,2024-01-08,withdraw
    expect:
      format: csv
      rows: |
        status,event_at,until_at,is_event,is_working
        A,2024-01-01,2024-01-01,false,true
        A,2024-01-02,2024-01-03,true,true
        A,2024-01-03,2024-01-04,false,false
        A,2024-01-04,2024-01-05,false,true
        A,2024-01-05,2024-01-06,false,false
        A,2024-01-06,2024-01-06,false,true
        B,2024-01-07,2024-01-07,false,true
        C,2024-01-08,2024-01-08,false,true

  - name: object_in_which_nothing_began_is_kept
    model: int_activity_rows
    overrides: *activities
    given:
      - input: ref('int_placed_rows')
        format: csv
        rows: |
          row_id,row_hash,object_id,status,event_at,lifecycle
          1,1,a,A,2024-01-01,schedule
          2,2,a,A,2024-01-02,assign
    expect:
      format: csv
      rows: |
        status,event_at,until_at,is_event
        A,2024-01-01,2024-01-01,true
        A,2024-01-02,2024-01-02,false

  - name: only_an_abort_of_the_whole_object_deletes_it
    model: int_activity_rows
    overrides: *activities
    given:
      - input: ref('int_placed_rows')
        format: csv
        rows: |
          row_id,row_hash,object_id,status,event_at,lifecycle,is_deleted
          1,1,a,A,2024-01-01,start,false
          2,2,a,A,2024-01-02,ate_abort,false
          3,3,a,B,2024-01-03,start,false
          4,4,a,B,2024-01-04,pi_abort,false
    expect:
      format: csv
      rows: |
        status,event_at,until_at,is_event,is_deleted
        A,2024-01-01,2024-01-02,true,false
        A,2024-01-02,2024-01-02,false,false
        B,2024-01-03,,true,false
        B,2024-01-04,2024-01-04,false,false
        B,2024-01-04,2024-01-04,true,true

  - name: complete_that_is_sent_twice_is_no_second_activity
    model: int_activity_rows
    overrides: *activities
    given:
      - input: ref('int_placed_rows')
        format: csv
        rows: |
          row_id,row_hash,object_id,status,event_at,lifecycle
          1,1,a,A,2024-01-01,start
          2,2,a,A,2024-01-02,complete
          3,2,a,A,2024-01-02,complete
    expect:
      format: csv
      rows: |
        row_id,is_event
        1,true
        2,false
        3,false

  - name: start_takes_what_only_its_complete_says
    model: int_activity_rows
    overrides: *activities
    given:
      - input: ref('int_placed_rows')
        format: csv
        rows: |
          row_id,row_hash,object_id,status,event_at,lifecycle,actor,weight
          1,1,a,A,2024-01-01,start,,1
          2,2,a,A,2024-01-02,complete,desk,2
    expect:
      format: csv
      rows: |
        row_id,actor,weight
        1,desk,1
        2,desk,2

  - name: unknown_lifecycle_value_is_rejected
    model: int_activity_rows
    overrides: *activities
    given:
      - input: ref('int_placed_rows')
        format: csv
        rows: |
          row_id,row_hash,object_id,status,event_at,lifecycle
          1,1,a,A,2024-01-01,Beginn
    expect:
      format: csv
      rows: |
        rejection_reason
        a lifecycle value that is not known

  - name: of_equal_starts_the_first_to_end_comes_first
    model: int_activity_rows
    overrides: *activities
    given:
      - input: ref('int_placed_rows')
        format: csv
        rows: |
          row_id,row_hash,object_id,status,event_at,end_at
          1,1,a,A,2024-01-01,2024-01-01
          2,2,b,A,2024-01-01,
    expect:
      format: csv
      rows: |
        object_id,order_text
        a,2024-01-01 00:00:00
        b,9999
