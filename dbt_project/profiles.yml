statusflow:
  target: duckdb
  outputs:
    duckdb:
      type: duckdb
      # The file's name is the catalog's name in the cached manifest, so it never changes.
      path: "{{ env_var('STATUSFLOW_WORK_DATABASE', 'work.duckdb') }}"
      threads: 1
      # Must equal CONNECTION_CONFIG in dagster_pipeline/storage/connections.py.
      config_options:
        autoinstall_known_extensions: false
    # dbt joins the session that dagster_pipeline/engines/spark/session.py has started.
    spark:
      type: spark
      method: session
      host: unused
      schema: statusflow_work
      threads: 2
