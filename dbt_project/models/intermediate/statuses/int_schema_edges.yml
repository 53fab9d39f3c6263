unit_tests:
  - name: declared_edges_take_the_spelling_of_the_log
    model: int_schema_edges
    given:
      - input: ref('int_status_names')
        format: csv
        rows: |
          process,status_key,status
          p,open,Open
          q,open,OPEN
      - input: ref('stg_schema_edges')
        format: sql
        rows: |
          select * from (values
              (null, 'open', 'Done'),
              ('q', 'New', 'open')
          ) as edges (process, from_status, to_status)
    expect:
      format: csv
      rows: |
        process,from_status,to_status
        p,Open,Done
        q,OPEN,Done
        q,New,OPEN
