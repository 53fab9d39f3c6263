# The explorer fits the stay model again from these, so that it never has to load a pickle.
models:
  - name: int_model_stays
    description: One row per stay that the stay model was fitted on.
    config: &for_explorer {group: forecast, tags: behind_views}

  - name: int_model_cells
    description: One row per cell that the stay model was asked about.
    config: *for_explorer

  - name: int_model_roles
    description: One row per status, with its role in the stay model.
    config: *for_explorer

  - name: int_model_slippages
    description: One row per process, with how far its delivery dates may slip.
    config: *for_explorer

  - name: int_object_cells
    description: One row per open object, with its cell.
    config: *for_explorer
