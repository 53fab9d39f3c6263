models:
  - name: rpt_object_phases
    description: One row per object, with its current hidden phase. Empty unless `phases` is set.
    config: {group: sequence}
    data_tests:
      - key:
          name: rpt_object_phases_key
          arguments: {columns: [process, object_id]}
    columns:
      - name: process
        data_type: varchar
        description: "{{ doc('process') }}"
      - name: object_id
        data_type: varchar
        description: "{{ doc('object_id') }}"
      - name: phase
        data_type: bigint
        description: Its likeliest phase.
      - name: probability
        data_type: double
        description: That it is in that phase.
