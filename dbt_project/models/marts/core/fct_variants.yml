models:
  - name: fct_variants
    description: One row per distinct path.
    config:
      group: core
      meta:
        bars: object_count
    data_tests:
      - key:
          name: fct_variants_key
          arguments: {columns: [process, variant_rank]}
    columns:
      - name: process
        data_type: varchar
        description: "{{ doc('process') }}"
      - name: variant_rank
        data_type: bigint
        description: 1 for the commonest path.
      - name: path
        data_type: varchar
        description: The statuses in order, joined by ` > `.
      - name: step_count
        data_type: bigint
        description: Stays on the path.
      - name: object_count
        data_type: bigint
        description: Objects that took exactly this path.
      - name: median_seconds
        data_type: double
        description: >-
          Median time from entering the first status to finishing or, on an open path, to entering
          the last.
      - name: example_object_id
        data_type: varchar
        description: One object that took it.
      - name: is_finished
        data_type: boolean
        description: Whether the path reaches an ending; otherwise its objects are still open.

unit_tests:
  - name: variants_rank_by_objects_whatever_their_gaps_and_stop_at_the_ending
    model: fct_variants
    given:
      - input: ref('int_statuses')
        format: csv
        rows: |
          status_id,process,status
          1,p,A
          2,p,B
      - input: ref('int_objects')
        format: csv
        rows: |
          object_id,path_key,started_at,finished_at,last_changed_at,is_start_known
          a,1,2024-01-01,,2024-01-01,true
          b,2,2024-01-01,2024-01-02,2024-01-05,true
          c,3,2024-01-01,,2024-01-09,false
      - input: ref('int_path_codes')
        format: csv
        rows: |
          path_key,process,path_code
          1,p,1
          2,p,1 2
          3,p,1 2
      - input: ref('int_path_steps')
        format: csv
        rows: |
          path_key,step,status_id
          1,1,1
          2,2,2
          2,1,1
          3,1,1
          3,2,2
    expect:
      format: csv
      rows: |
        variant_rank,path,object_count,median_seconds
        1,A > B,2,86400
        2,A,1,0
