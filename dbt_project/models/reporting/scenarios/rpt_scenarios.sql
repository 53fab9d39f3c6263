-- One row per scenario and measure, and per horizon or span where the measure has those.
select {{ declared_columns() }} from {{ source('inferred', 'scenario_figures') }}
