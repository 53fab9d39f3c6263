{#
    Working time is looked up in inferred.working_time, whose pieces tile the calendar. A reading is
    the working seconds since the first piece. Each lookup is a join on equal keys, which Spark needs.
#}

{# Joins, as `piece`, the piece that holds a moment. It is null where working time is not wanted. #}
{% macro join_piece_at(piece, moment, is_wanted) -%}
    left join {{ source('inferred', 'working_time') }} as {{ piece }}
        on
            case when {{ is_wanted }} then cast({{ moment }} as date) end = {{ piece }}.day_date
            and {{ moment }} >= {{ piece }}.from_at
            and {{ moment }} < {{ piece }}.until_at
{%- endmacro %}

{# The reading at a moment of that piece. Without a piece, the calendar's seconds since `origin`. #}
{% macro reading_at(piece, moment, origin) -%}
    coalesce(
        {{ piece }}.seconds_before
        + {{ piece }}.pace * {{ statusflow.seconds_between(piece ~ '.from_at', moment) }},
        {{ statusflow.seconds_between(origin, moment) }}
    )
{%- endmacro %}

{#
    Joins the piece of work in which the clock shows a reading. The clock stands still overnight, so
    it `reaches` a reading when work closes, and `passes` it only when work opens again.
#}
{% macro join_piece_that(verb, piece, reading, is_wanted) -%}
    {%- set is_passed = verb == 'passes' -%}
    {%- set blocks = '(' ~ reading ~ ') / 86400' -%}
    left join {{ source('inferred', 'working_time') }} as {{ piece }}
        on
            case
                when {{ is_wanted }}
                    then {{ 'floor(' ~ blocks ~ ')' if is_passed else 'ceil(' ~ blocks ~ ') - 1' }}
            end = {{ piece }}.reading_block
            and {{ reading }} {{ '>=' if is_passed else '>' }} {{ piece }}.seconds_before
            and {{ reading }} {{ '<' if is_passed else '<=' }} {{ piece }}.seconds_after
{%- endmacro %}

{# The inverse of `reading_at`. #}
{% macro moment_of(piece, reading, origin) -%}
    coalesce(
        {{ statusflow.add_seconds(piece ~ '.from_at', reading ~ ' - ' ~ piece ~ '.seconds_before') }},
        {{ statusflow.add_seconds(origin, reading) }}
    )
{%- endmacro %}

{# Time on the clock of a limit or a target, such as "5.5 working hours" or "3 days". #}
{% macro in_words_of(limit, seconds) -%}
    {%- set amount = 'round(' ~ seconds ~ ' / ' ~ limit ~ '.unit_seconds, 1)' -%}
    case
        when {{ limit }}.is_working_time
            then
                coalesce({{ statusflow.as_text('nullif(' ~ amount ~ ', 0)') }}, 'under 0.1')
                || ' ' || {{ limit }}.unit_words || 's'
        else {{ statusflow.in_words(seconds) }}
    end
{%- endmacro %}
