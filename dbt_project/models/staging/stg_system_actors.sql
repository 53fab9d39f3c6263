-- One row per account that hand-offs leave out, as the user spelled it.
select actor from {{ raw_table('system_actors') }}
