models:
  - name: fct_bounced_objects
    description: One row per object that was handed straight back at least once.
    config: {group: handoffs}
    data_tests:
      - key:
          name: fct_bounced_objects_key
          arguments: {columns: [process, object_id]}
    columns:
      - name: process
        data_type: varchar
        description: "{{ doc('process') }}"
      - name: object_id
        data_type: varchar
        description: "{{ doc('object_id') }}"
      - name: handoff_count
        data_type: bigint
        description: All its hand-offs.
      - name: return_count
        data_type: bigint
        description: Those that went straight back.
      - name: detour_seconds
        data_type: double
        description: The time that those detours took.
