unit_tests:
  - name: start_is_unknown_only_in_the_first_snapshot
    model: int_snapshot_rows
    overrides: &snapshots
      vars: {shape: snapshots}
    given:
      - &run
        input: ref('stg_run')
        format: sql
        rows: select timestamp '2024-06-01' as started_at, null::timestamp as requested_as_of
      - input: ref('int_placed_rows')
        format: csv
        rows: |
          process,row_id,object_id,status,event_at,is_deleted
          p,1,a,Open,2024-01-01,false
          p,2,a,Done,2024-01-02,false
          p,3,b,Open,2024-01-02,false
    expect:
      format: csv
      rows: |
        row_id,is_start_known
        1,false
        2,true
        3,true

  # Half of the objects are left, which is just enough. b is deleted though it comes back.
  - name: missing_object_is_deleted_when_the_next_snapshot_begins
    model: int_snapshot_rows
    overrides: *snapshots
    given:
      - *run
      - input: ref('int_placed_rows')
        format: csv
        rows: |
          process,row_id,object_id,status,event_at,is_deleted
          p,1,a,Open,2024-01-01,false
          p,2,b,Open,2024-01-01,false
          p,3,a,Open,2024-01-08 06:00:00,false
          p,4,c,Open,2024-01-08 06:05:00,false
          p,5,a,Open,2024-01-15,false
          p,6,b,Open,2024-01-15,false
          p,7,c,Open,2024-01-15,false
    expect:
      format: csv
      rows: |
        object_id,event_at,is_deleted,is_from_source
        a,2024-01-01,false,true
        b,2024-01-01,false,true
        a,2024-01-08 06:00:00,false,true
        b,2024-01-08 06:00:00,true,false
        c,2024-01-08 06:05:00,false,true
        a,2024-01-15,false,true
        b,2024-01-15,false,true
        c,2024-01-15,false,true

  - name: snapshot_that_lacks_most_objects_deletes_none
    model: int_snapshot_rows
    overrides: *snapshots
    given:
      - *run
      - input: ref('int_placed_rows')
        format: csv
        rows: |
          process,row_id,object_id,status,event_at,is_deleted
          p,1,a,Open,2024-01-01,false
          p,2,b,Open,2024-01-01,false
          p,3,c,Open,2024-01-01,false
          p,4,a,Open,2024-01-02,false
    expect:
      format: csv
      rows: |
        row_id,is_deleted
        1,false
        2,false
        3,false
        4,false

  # Rows 5 and 6 share an id, but not a process.
  - name: two_statuses_at_one_time_are_rejected_but_two_spellings_are_not
    model: int_snapshot_rows
    overrides: *snapshots
    given:
      - *run
      - input: ref('int_placed_rows')
        format: csv
        rows: |
          row_id,process,object_id,status,event_at
          1,p,a,Open,2024-01-01
          2,p,a,Done,2024-01-01
          3,p,b,Open,2024-01-01
          4,p,b,OPEN,2024-01-01
          5,p,c,Open,2024-01-01
          6,q,c,Done,2024-01-01
    expect:
      format: csv
      rows: |
        row_id,rejection_reason
        1,two statuses in one snapshot
        2,two statuses in one snapshot
        3,
        4,
        5,
        6,

  - name: rejected_row_shows_that_its_object_was_there_and_implies_no_delete
    model: int_snapshot_rows
    overrides: *snapshots
    given:
      - *run
      - input: ref('int_placed_rows')
        format: csv
        rows: |
          process,row_id,object_id,status,event_at,is_deleted,rejection_reason
          p,1,a,Open,2024-01-01,false,
          p,2,b,Open,2024-01-01,false,
          p,3,c,,2024-01-01,false,no status
          p,4,a,Open,2024-01-02,false,
          p,5,b,,2024-01-02,false,no status
    expect:
      format: csv
      rows: |
        row_id,is_deleted,rejection_reason
        1,false,
        2,false,
        3,false,no status
        4,false,
        5,false,no status

  - name: row_with_no_id_makes_no_snapshot
    model: int_snapshot_rows
    overrides: *snapshots
    given:
      - *run
      - input: ref('int_placed_rows')
        format: csv
        rows: |
          process,row_id,object_id,status,event_at,is_deleted,rejection_reason
          p,1,,Open,2023-12-31,false,no id
          p,2,a,Open,2024-01-01,false,
    expect:
      format: csv
      rows: |
        row_id,is_start_known
        1,false
        2,false

  # In Tokyo the first two rows are both of 2 January.
  - name: snapshot_is_a_day_in_the_reporting_zone
    model: int_snapshot_rows
    overrides:
      vars: {shape: snapshots, report_timezone: Asia/Tokyo}
    given:
      - *run
      - input: ref('int_placed_rows')
        format: csv
        rows: |
          process,row_id,object_id,status,event_at,is_deleted
          p,1,a,Open,2024-01-01 23:00:00,false
          p,2,b,Open,2024-01-02 01:00:00,false
          p,3,a,Open,2024-01-02 23:00:00,false
          p,4,b,Open,2024-01-03 01:00:00,false
    expect:
      format: csv
      rows: |
        row_id,is_start_known
        1,false
        2,false
        3,true
        4,true

  - name: each_process_has_its_own_snapshots
    model: int_snapshot_rows
    overrides: *snapshots
    given:
      - *run
      - input: ref('int_placed_rows')
        format: csv
        rows: |
          row_id,process,object_id,status,event_at,is_deleted
          1,daily,a,Open,2024-01-01,false
          2,daily,a,Open,2024-01-02,false
          3,daily,a,Open,2024-01-03,false
          4,daily,a,Open,2024-01-09,false
          5,weekly,b,Open,2024-01-02,false
          6,weekly,b,Done,2024-01-09,false
    expect:
      format: csv
      rows: |
        row_id,is_start_known,is_deleted
        1,false,false
        2,true,false
        3,true,false
        4,true,false
        5,false,false
        6,true,false
