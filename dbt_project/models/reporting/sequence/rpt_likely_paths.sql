-- One row per start status and path, for its five likeliest paths to an ending.
select {{ declared_columns() }} from {{ source('inferred', 'likely_paths') }}
