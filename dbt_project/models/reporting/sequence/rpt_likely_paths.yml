models:
  - name: rpt_likely_paths
    description: The five likeliest paths from each start status to an ending.
    data_tests:
      - key:
          name: rpt_likely_paths_key
          arguments: {columns: [process, start_status, path_rank]}
    columns: &columns
      - name: process
        data_type: varchar
        description: "{{ doc('process') }}"
      - name: start_status
        data_type: varchar
        description: Where the path starts.
      - name: path_rank
        data_type: bigint
        description: 1 for the likeliest.
      - name: path
        data_type: varchar
        description: Its statuses, joined by ` > `.
      - name: probability
        data_type: double
        description: That an object which starts there takes exactly this path.

sources:
  - name: inferred
    schema: "{{ 'statusflow_' if target.type == 'spark' }}inferred"
    tables:
      - name: likely_paths
        description: The likeliest paths under the selected model.
        columns: *columns
