-- One row per status: how long it may take, and what its forecast rests on.
{{ config(materialized='ephemeral') }}

with named as (
    select * from {{ ref('int_named_statuses') }}
)

select
    roles.process,
    roles.status,
    case
        when roles.is_terminal or paused.status is not null then null
        when declared.status is not null then declared.seconds
        else round(models.default_limit_seconds)
    end as limit_seconds,
    declared.words as declared_limit,
    coalesce(declared.is_working_time, false) as is_working_time,
    declared.unit_seconds,
    declared.unit_words,
    paused.status is not null and not roles.is_terminal as is_paused,
    models.never_moves_share,
    models.predictors_used
from {{ source('inferred', 'status_roles') }} as roles
inner join {{ source('inferred', 'status_models') }} as models
    on roles.process = models.process and roles.status = models.status
left join named as declared
    on
        roles.process = declared.process
        and roles.status = declared.status
        and declared.role = 'limits'
left join named as paused
    on roles.process = paused.process and roles.status = paused.status and paused.role = 'paused'
