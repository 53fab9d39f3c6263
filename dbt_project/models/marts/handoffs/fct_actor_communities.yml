models:
  - name: fct_actor_communities
    description: >-
      One row per member of the extended community of each of a process's 100 busiest actors.
    config: {group: handoffs}
    data_tests:
      - key:
          name: fct_actor_communities_key
          arguments: {columns: [process, actor, member]}
    columns:
      - name: process
        data_type: varchar
        description: "{{ doc('process') }}"
      - name: actor
        data_type: varchar
        description: The actor at the centre.
      - name: member
        data_type: varchar
        description: An actor that signatures lead to from it.
      - name: depth
        data_type: bigint
        description: >-
          In how many steps: 0, 1 or 2.
