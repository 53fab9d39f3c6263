models:
  - name: stg_status_names
    description: >-
      One row per spelling of a process and status, with the commonest spellings.
    data_tests:
      - key:
          name: stg_status_names_key
          arguments: {columns: [process_spelling, spelling]}

unit_tests:
  - name: commonest_spelling_stands_for_all
    model: stg_status_names
    given:
      - input: source('raw', 'status_mapping')
        rows: []
      - input: ref('stg_run')
        format: csv
        rows: |
          as_of
          2024-06-01
      - input: ref('stg_rows')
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
