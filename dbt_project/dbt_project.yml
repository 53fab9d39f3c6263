name: statusflow
config-version: 2
profile: statusflow
require-dbt-version: [">=1.11.0", "<2.0.0"]

flags:
  send_anonymous_usage_stats: false
  require_generic_test_arguments_property: true

# Vars carry only numbers and switches. Users' text reaches the models through raw tables, where
# neither Jinja nor SQL can mistake it for code. No var may change a ref or a config, because one
# parsed manifest serves every run.

models:
  statusflow:
    +materialized: table
    staging:
      +materialized: view
    marts: &public
      +access: public
      +contract: {enforced: true}
      # statusflow's own runs write the descriptions when they publish.
      +persist_docs:
        relation: "{{ var('persist_docs', true) | as_bool }}"
        columns: "{{ var('persist_docs', true) | as_bool }}"
    reporting: *public
