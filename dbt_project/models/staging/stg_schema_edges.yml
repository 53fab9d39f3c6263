models:
  - name: stg_schema_edges
    description: >-
      One row per process and declared edge, in the log's spelling where the log has the status.

unit_tests:
  - name: declared_edges_take_the_spelling_of_the_log
    model: stg_schema_edges
    given:
      - input: ref('stg_status_names')
        format: csv
        rows: |
          process,status_key,status
          p,open,Open
          q,open,OPEN
      - input: source('raw', 'schema_edges')
        format: csv
        rows: |
          process,from_status,to_status
          ,open,Done
          q,New,open
    expect:
      format: csv
      rows: |
        process,from_status,to_status
        p,Open,Done
        q,OPEN,Done
        q,New,OPEN
