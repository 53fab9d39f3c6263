models:
  - name: int_actor_communities
    description: One row per member of the extended community of each of a process's 100 busiest actors.
    config: {group: handoffs}

  - name: int_actor_coverage
    description: One row per process, counting the rows that hand-offs leave out.
    config: {group: handoffs}

  - name: int_actor_signatures
    description: One row per actor, direction and top partner, and one for all other partners together.
    config: {group: handoffs}

  - name: int_actors
    description: One row per actor, with its degrees and the change in its outbound mix.
    config: {group: handoffs}

  - name: int_handoff_pairs
    description: One row per sender and receiver.
    config: {group: handoffs}

  - name: int_handoffs
    description: One row per change of an object's actor, whether or not the status changed with it.
    config: {group: handoffs, tags: behind_views}

  - name: int_modelled_actors
    description: One row per actor of each network that p1 is fitted on.
    config: {group: handoffs}

  - name: int_modelled_pairs
    description: One row per pair whose two actors are both modelled.
    config: {group: handoffs}

  - name: int_owners
    description: One row per actor that can own an object, in its commonest spelling.
    config: {group: handoffs, tags: behind_views}
