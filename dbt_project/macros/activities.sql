{#
    What a value of the lifecycle column does to its activity; null if it is none of these. The words
    are the transitions of XES's standard model, bupaR's names for them, and plain ones.
    dagster_pipeline/sources/systems/lifecycle.py knows such a column by the same words.
#}
{% macro lifecycle_step(value) -%}
    {%- set words_by_step = {
        'plan': [
            'schedule', 'scheduled', 'assign', 'assigned', 'reassign', 'reassigned',
            'autoskip', 'manualskip', 'skip', 'skipped'
        ],
        'start': ['start', 'started', 'begin', 'began', 'begun'],
        'suspend': ['suspend', 'suspended', 'pause', 'paused'],
        'resume': ['resume', 'resumed'],
        'complete': [
            'complete', 'completed', 'end', 'ended', 'finish', 'finished', 'stop', 'stopped', 'done',
            'unknown'
        ],
        'cancel': [
            'ate_abort', 'abort_activity', 'abort', 'aborted', 'withdraw', 'withdrawn',
            'cancel', 'canceled', 'cancelled', 'fail', 'failed'
        ],
        'abort_object': ['pi_abort', 'abort_case'],
    } -%}
    case
        {% for step, words in words_by_step.items() -%}
            when lower({{ value }}) in ('{{ words | join("', '") }}') then '{{ step }}'
        {% endfor -%}
    end
{%- endmacro %}
