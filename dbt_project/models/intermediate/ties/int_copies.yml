unit_tests:
  - name: only_a_copy_that_changes_the_status_once_per_sending_could_be_a_return
    model: int_copies
    given:
      - input: ref('int_tied_rows')
        format: csv
        rows: |
          tie_id,row_id,source_id,row_hash,status_id,direction
          1,1,1,11,1,1
          1,2,1,12,2,1
          1,3,1,11,1,1
          1,4,1,11,1,1
          1,5,1,12,2,1
          1,6,1,11,1,1
          1,7,2,12,2,1
    expect:
      format: csv
      rows: |
        row_id,could_be_return
        3,true
        4,false
        5,false
        6,false
        7,false
