unit_tests:
  - name: parts_go_to_the_first_that_did_not_pass_and_empty_cells_to_a_sole_process
    model: int_passed_objects
    given:
      - input: ref('int_process_links')
        format: sql
        rows: |
          select * from (values
              ('a', 1, 'low', 'Low', true),
              ('a', 2, 'mid', 'Mid', true),
              ('a', 3, 'top', 'Top', false),
              ('b', 1, 'low', 'Low', false),
              ('b', 2, 'top', 'Top', false)
          ) as links (object_id, part_number, process_key, process, has_passed)
      - input: ref('int_process_rows')
        format: csv
        rows: |
          object_id,process,process_key,has_empty_process
          a,Low,low,false
          a,Mid,mid,false
          a,Top,top,false
          a,default,default,true
          b,Low,low,false
          b,Top,top,false
          b,default,default,true
    expect:
      format: csv
      rows: |
        object_id,process,latest_process,is_empty
        a,Low,Top,false
        a,Mid,Top,false
        a,default,Top,true
