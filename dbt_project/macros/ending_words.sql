{#
    Words by which a name plainly speaks of an ending. Only the milestones shape uses them: a log
    shows where objects come to rest, but a status with no time column cannot show it.
#}

{# The work was called off or undone. #}
{% macro says_broken_off(name) -%}
    {{ statusflow.holds_pattern(name, [
        'cancel', 'reject', 'refund', 'return', 'withdr[ae]w', 'declin', 'denied', 'abandon', 'abort',
        'expired', 'duplicate', 'won.?t ?(do|fix)', '(^|[^a-z])void', 'lost([^a-z]|$)',
        'storn', 'abgelehnt', 'abgebrochen', 'erstattet', 'zurückgezogen', 'verloren', 'retour',
        'ann?ull?(é|e|ad|at)', 'rejet', 'refus', 'rembours', 'perd(u|id)',
        'rechaz', 'rejeit', 'recusad', 'reembols', 'devuelt', 'devolvid', 'rifiut', 'rimbors',
        'afgewezen', 'anulow', 'odrzuc', 'отмен', 'отклон', 'возврат',
        '取消', '拒绝', '退款', 'キャンセル', '却下', '취소',
    ]) }}
{%- endmacro %}

{# But not yet or not wholly, as in "Refund pending" and "Partially returned". #}
{% macro says_undecided(name) -%}
    {{ statusflow.holds_pattern(name, [
        'pend', 'request', 'wait', 'partial', 'progress', 'review', 'rework', 'initiat', 'cancell?ing',
        '(^|[^a-z])(not?|non|un|to|for)([^a-z]|cancel|refund|return)',
        'angefragt', 'beantragt', 'teil', 'demand', 'attente', 'partiel', 'en cours',
        'solicit', 'parcial', 'richiest', '待', '中',
    ]) }}
{%- endmacro %}

{# The work is over. The word must be the whole name, since "Dev done" is only a stage. #}
{% macro says_done(name) -%}
    {{ statusflow.holds_pattern(name, ['^(' ~ [
        'done', 'closed', 'resolved', 'completed?', 'finished', 'delivered', '(closed.?)?won',
        'erledigt', 'fertig', 'geschlossen', 'abgeschlossen', 'gelöst',
        'terminée?', 'fermée?', 'résolue?', 'cerrad[oa]', 'resuelt[oa]', 'finalizad[oa]',
        'fechad[oa]', 'conclu[ií]d[oa]', 'resolvid[oa]', 'chius[oa]', 'completat[oa]', 'gesloten',
        'готово', 'закрыт[ао]?', '已?完成', '已?关闭', '完了', '완료',
    ] | join('|') ~ ')$']) }}
{%- endmacro %}
