models:
  - name: rpt_schema_violations
    description: One row per transition that the declared schema does not allow.
    config: {group: flow}
    data_tests:
      - key:
          name: rpt_schema_violations_key
          arguments: {columns: [process, object_id, step]}
    columns:
      - name: process
        data_type: varchar
        description: "{{ doc('process') }}"
      - name: object_id
        data_type: varchar
        description: "{{ doc('object_id') }}"
      - name: step
        data_type: bigint
        description: As in fct_transitions.
      - name: from_status
        data_type: varchar
        description: "{{ doc('from_status') }}"
      - name: to_status
        data_type: varchar
        description: "{{ doc('to_status') }}"
      - name: changed_at
        data_type: timestamp
        description: When the status changed, in UTC.
      - name: actor
        data_type: varchar
        description: "{{ doc('actor') }}"
      - name: is_real
        data_type: boolean
        description: The edge is a real habit; if false, a recording error is the likelier cause.
