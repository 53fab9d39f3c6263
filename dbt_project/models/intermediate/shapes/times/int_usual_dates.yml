unit_tests:
  - name: bulk_ends_at_a_long_silence_with_little_beyond_it
    model: int_usual_dates
    given:
      - input: ref('int_time_counts')
        format: sql
        rows: |
          select processes.process, days.*
          from (values ('p'), (null)) as processes (process)
          cross join (
              select date '2024-01-01' + n::integer as time_date, 10 as time_count from range(31) t (n)
              union all
              values (date '1924-01-05', 1), (date '2023-11-01', 1), (date '2025-01-05', 1)
          ) as days
    expect:
      format: csv
      rows: |
        process,usual_from_date,usual_to_date
        p,2023-11-01,2024-01-31
