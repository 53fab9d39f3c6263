unit_tests:
  - name: order_column_beats_chain_which_beats_file_order
    model: int_tie_ranks
    given:
      - input: ref('int_tied_events')
        format: csv
        rows: |
          tie_id,row_id,order_text,file_position
          1,1,10,1
          1,2,9,2
          3,3,,3
          3,4,,4
          5,5,,-5
          5,6,,-6
      - input: ref('int_ties_by_chain')
        format: csv
        rows: |
          row_id,chain_position
          1,1
          2,2
          3,2
          4,1
      - input: ref('int_ties_by_support')
        rows: []
    expect:
      format: csv
      rows: |
        row_id,tie_rank
        2,1
        1,2
        4,1
        3,2
        6,1
        5,2
