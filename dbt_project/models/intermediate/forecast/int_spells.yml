unit_tests:
  - name: clock_stands_still_during_a_pause
    model: int_spells
    overrides:
      vars: {has_pauses: true}
    given:
      - input: source('inferred', 'working_time')
        rows: []
      - input: ref('int_stay_clocks')
        format: csv
        rows: |
          object_key,step,status_id,entered_at,left_at,limit_seconds,first_reading,used_seconds
          1,1,7,2024-01-01,2024-01-03,259200,0,172800
          1,3,7,2024-01-10,,259200,0,172800
    expect:
      format: csv
      rows: |
        spell_seconds,overdue_since_at,is_current
        345600,2024-01-11,true
