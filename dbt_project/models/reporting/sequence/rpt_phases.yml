models:
  - name: rpt_phases
    description: One row per hidden phase and status. Empty unless `phases` is set.
    data_tests:
      - key:
          name: rpt_phases_key
          arguments: {columns: [process, phase, status]}
    columns: &columns
      - name: process
        data_type: varchar
        description: "{{ doc('process') }}"
      - name: phase
        data_type: bigint
        description: Numbered from 1, in the order in which phases usually come.
      - name: status
        data_type: varchar
        description: "{{ doc('status') }}"
      - name: probability
        data_type: double
        description: That a step in this phase shows this status.

sources:
  - name: inferred
    schema: "{{ 'statusflow_' if target.type == 'spark' }}inferred"
    tables:
      - name: phases
        description: What each hidden phase shows.
        columns: *columns
