-- The five likeliest paths from each start status to an ending.
select {{ declared_columns() }} from {{ source('inferred', 'likely_paths') }}
