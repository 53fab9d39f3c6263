unit_tests:
  - name: commonest_spelling_stands_for_all
    model: int_status_names
    given:
      - input: ref('stg_status_mapping')
        format: sql
        rows: select '' as kind, '' as process, '' as spelling, '' as name where false
      - input: ref('int_run')
        format: csv
        rows: |
          as_of
          2024-06-01
      - input: ref('int_shaped_rows')
        format: csv
        rows: |
          process,from_status,status,event_at
          p,NULL,open,2024-01-01
          p,,open,2024-01-01
          p,,Open,2024-01-01
          p,1.0,1,2024-01-01
          p,,OPEN,2025-01-01
    expect:
      format: csv
      rows: |
        spelling,status
        open,open
        Open,open
        1,1
        1.0,1

  - name: lookup_can_name_an_id_differently_in_each_process
    model: int_status_names
    given:
      - input: ref('stg_status_mapping')
        format: sql
        rows: |
          select * from (values
              ('lookup', 'incident', '3', 'On Hold'),
              ('lookup', 'sc_task', '3', 'Closed Complete'),
              ('lookup', null, '1', 'New'),
              ('rename', null, 'Closed Complete', 'Done')
          ) as mapping (kind, process, spelling, name)
      - input: ref('int_run')
        format: csv
        rows: |
          as_of
          2024-06-01
      - input: ref('int_shaped_rows')
        format: csv
        rows: |
          process,from_status,status,event_at
          incident,1,3,2024-01-01
          sc_task,1,3,2024-01-01
          problem,,3,2024-01-01
    expect:
      format: csv
      rows: |
        process,spelling,status
        incident,1,New
        incident,3,On Hold
        sc_task,1,New
        sc_task,3,Done
        problem,3,3
