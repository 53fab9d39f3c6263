unit_tests:
  - name: newest_row_of_an_object_gives_its_times
    model: int_milestone_times
    given:
      - input: ref('int_milestone_names')
        rows: []
      - input: ref('int_milestone_cells')
        format: sql
        rows: |
          select
              *, 'p' as process, 'Open' as status, false as is_deleted,
              count(*) over same_row as time_count,
              max(cell_at) over same_row as row_latest_at,
              max(milestone_number) over same_row as row_reach
          from (values
              (1, 'corrected', 1, timestamp '2024-01-02 09:00:00', cast(null as timestamp)),
              (1, 'corrected', 2, '2024-01-03 09:00:00', null),
              (2, 'corrected', 1, '2024-01-01 09:00:00', null),
              (3, 'reopened', 1, '2024-01-01 09:00:00', '2024-01-09'),
              (4, 'reopened', 1, '2024-01-01 09:00:00', '2024-01-05'),
              (4, 'reopened', 2, '2024-01-05 09:00:00', '2024-01-05'),
              (5, 'split', 1, '2024-01-01 09:00:00', '2024-01-01'),
              (6, 'split', 2, '2024-01-01 00:00:00', '2024-01-02')
          ) as cells (row_id, object_id, milestone_number, cell_at, updated_at)
          window same_row as (partition by row_id)
    expect:
      format: csv
      rows: |
        object_id,milestone_number,reached_at
        corrected,1,2024-01-02 09:00:00
        corrected,2,2024-01-03 09:00:00
        reopened,1,2024-01-01 09:00:00
        split,1,2024-01-01 09:00:00
        split,2,2024-01-01 09:00:00
