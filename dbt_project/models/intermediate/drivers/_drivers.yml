models:
  - name: int_driver_holdings
    description: One row per holding of a bounded sample, with its factors and its object's state.
    config: {group: drivers}

  - name: int_holdings
    description: One row per part of a sampled stay during which one actor had the object.
    config: {group: drivers}

  - name: int_column_levels
    description: One row per set of attribute and predictor values, and factor, with its level.
    config: {group: drivers}

  - name: int_object_levels
    description: One row per object and factor, with the level that its latest values give.
    config: {group: drivers, tags: behind_views}

  - name: int_factors
    description: One row per factor that is read from the user's columns, or per band of it.
    config: {group: drivers, tags: behind_views}
