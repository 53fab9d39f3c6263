-- One row per milestone, and per value of the status column, with what the settings and its own
-- words say of it.
with spellings as (
    select
        slots.milestone_number,
        {{ slot_value('run', 'name') }} as spelling
    from {{ ref('stg_run') }} as run  -- noqa: AL05
    cross join {{ milestone_slots() }}
    where slots.milestone_number > 0
    union all
    select distinct
        null as milestone_number,
        status as spelling
    from {{ ref('stg_events') }}
    where {{ is_shape('milestones') }} and status is not null
),

mapping as (
    select
        kind,
        {{ status_key('spelling') }} as status_key,
        min(name) as name
    from {{ ref('stg_status_mapping') }}
    group by kind, {{ status_key('spelling') }}
),

-- The same steps as in int_status_names, which comes too late to be read here.
keyed as (
    select
        spellings.*,
        {{ status_key('coalesce(renamed.name, looked_up.name, spellings.spelling)') }} as status_key
    from spellings
    left join mapping as looked_up
        on
            looked_up.kind = 'lookup'
            and looked_up.status_key = {{ status_key('spellings.spelling') }}
    left join mapping as renamed
        on
            renamed.kind = 'rename'
            and renamed.status_key
            = {{ status_key('coalesce(looked_up.name, spellings.spelling)') }}
),

roles as (
    select
        {{ status_key('status') }} as status_key,
        bool_or(role = 'terminal') as is_terminal,
        bool_or(role in ('working', 'paused')) as is_working
    from {{ ref('stg_named_statuses') }}
    group by {{ status_key('status') }}
)

select
    keyed.*,
    coalesce(roles.is_terminal, false) as is_declared_terminal,
    coalesce(roles.is_working, false) as is_declared_working,
    ignored.kind is not null as is_ignored,
    {{ says_broken_off('keyed.status_key') }} as says_broken_off,
    {{ says_undecided('keyed.status_key') }} as says_undecided,
    {{ says_done('keyed.status_key') }} as says_done
from keyed
left join roles on keyed.status_key = roles.status_key
left join mapping as ignored on ignored.kind = 'ignore' and keyed.status_key = ignored.status_key
