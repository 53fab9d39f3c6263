# What a column's name suggests. Each kind lists regular expressions, of which one must match the
# whole name. Names are first put in lower case and without accents, with a space between words:
# `changedAt` is `changed at`, and `État` is `etat`. {other} stands for the patterns of another kind.

# Ids
id_word: ["id|key|number|num|no|nr|ref|reference|uuid|guid|code|cle|clave|numero|nummer|schlussel|chave"]
case_id:  # Process mining's own words for the object.
  - "(case|trace|process instance|fall|caso) ?{id_word}"
  - "case|case concept name|trace"
object_noun:
  - "ticket|issue|order|incident|deal|opportunity|opp|lead|loan|application|request|claim|invoice"
  - "patient|shipment|bug|problem|work item|card|job|candidate|contract|complaint|subscription|pr|sr"
  - "case|object|entity|document|auditable|auftrag|bestellung|vorgang|commande|dossier|pedido|incidencia|chamado"
object_id: ["{object_noun}", "(?!parent )(.+ )?{object_noun}s? ?{id_word}", "{id_word} (de |da |do |of )?{object_noun}"]
any_id: ["(.+ )?{id_word}", "{id_word} .+", "[a-z]{3,}(?<![aeiou])id"]
party_noun:  # Who or what many objects have in common.
  - "customer|client|user|actor|author|owner|agent|assignee|reporter|creator|requester|caller|by"
  - "employee|staff|resource|team|group|org|organi[sz]ation|company|vendor|supplier|buyer|branch|warehouse|site|seller|store"
  - "product|sku|project|repo|repository|board|sprint|pipeline|workflow|category|type|region|zip|postal"
  - "country|location|department|contact|session|connection|tenant|parent|kunde|kunden|cliente|usuario"
foreign_key: ["(.+ )?{party_noun} ?{id_word}"]
row_key:  # The row's own id, or the code of something that is no object.
  - "(.+ )?(event|row|history|audit|log|changelog|transition|version|scd|line|field|activity|status|state|stage|phase|step|variant|sys) ?{id_word}"
  - "index|unnamed \\d+"

# Statuses
status_word:
  - "status|state|stage|phase|activity"
  - "zustand|aktivitat|etat|statut|activite|estado|etapa|fase|actividad|atividade|situacao|stato|attivita|activiteit"
  - "статус|состояние|状态|狀態|活动|ステータス|状態"
old_word: ["from|old|prev|previous|prior|before|last"]
new_value: ["(.+ )?(new|to) ?(value|string)", "to"]
any_value: ["{new_value}", "value"]
status: ["((new|to|current) ?)?{status_word}( ?(name|label)| en| de)?", "concept name"]
qualified_status: ["(?!(.+ )?{old_word} )(.+ )?{status_word}( (name|label|code|id|c|desc|description|to|new|after))?"]
event: ["(event|action|step|task|operation|milestone|act)( ?(name|type|label|description))?"]
from:
  - "(.+ )?{old_word} ?({status_word}|value|string)( (name|label|code|id))?"
  - "(.+ )?{status_word} {old_word}"
  - "from"
field: ["(changed )?(field|attribute|property|column)( ?(name|id|key|changed))?"]

# Times
time_word: ["time|timestamp|date|datetime|day|at|on|ts|dt|utc|local"]
time:
  - "(.+ )?({time_word}|month|period|when|as of|valid from|valid to)( .+)?"
  - ".*(time|timestamp|date|datum|zeit|zeitstempel|fecha|时间|日時)"
  - "(.+ )?(updated|changed|created|modified|start|end|opened|closed|resolved|completed)"
event_time: ["(event |change |changed |log |status |transition |snapshot )?(time|timestamp|date ?time|date)", "changed (at|on)", "time timestamp"]
start: ["(.+ )?(start|started|begin|from|entered|enter|beginn|debut|inicio).*"]
end: ["(.+ )?(end|ended|complete|completed|completion|finish|finished|stop|to|until|left|exit|exited|ende|fin|fim)(time|date|timestamp)?( .+)?"]
validity: ["(.+ )?(valid|effective) .+"]
snapshot: ["(.+ )?snapshot.*"]
updated:  # When the row last changed, whatever changed.
  - "(.+ )?(last ?)?(update|updated|modified|modification|changed|edited|modstamp|lastupdate)( .+)?"
  - "aktualisiert|.*geandert.*|.*(modifi|changement|cambi).*|mise a jour|actualizad[ao]|atualizad[ao]|aggiornat[ao]|bijgewerkt|обновлено|更新.*"
no_event:  # Times that are planned, or that are about something else than the object's progress.
  - ".+ of parent"  # Beside the entries of a history in JSON, which have their own times.
  - "(.+ )?(due|deadline|est|estimate|estimated|exp|expected|latest|earliest|requested (delivery|ship)|committed|projected|predicted|desired|planned|plan|target|promised|required|scheduled|forecast|limit|sla|eta|expiry|expires|expiration)( ?date)?( .+)?"
  - "(.+ )?(birth|since|birthdate|dob|viewed|seen|login|activity|synced|sync|loaded|load|extracted|exported|ingested|emitted|etl)( .+)?"
  - "(custom field|benutzerdefinierte.? feld|champs? personnalise|campo personalizado).*"
  - ".+ (by|before)( date)?"
  - ".*(wunsch|soll|geplant|voraussichtlich|frist|prevu|previst|estimad|fallig|echeance|vencimiento|vencimento|scadenza|derniere consultation|zuletzt angesehen|ultima vista).*"
ending:
  - ".*(clos|done|end|complet|finish|resol|deliver|receiv|paid|ship|merg|cancel|return|releas|deploy|arriv|drop ?off|exit|out|discharg|erledigt|termin|ferm|cerr).*"

created: ["(.+ )?(created|opened|creation)( .+)?"]

# Others
finished_status: [".*(clos|won|lost|done|complet|resol|deliver|cancel|finish).*"]  # A value, and no name.
dropped_flag: ["(is )?(cancel+ed|deleted|void|voided)( flag)?"]
process: ["(process|workflow)( name)?", "(entity|object|auditable) (type|name)", "table ?name"]
address: ["(.+ )?(city|zip|zipcode|postal code|postcode)( .+)?"]
place: ["(.+ )?(state|estado|stato)"]
actor:
  - "(.+ )?(owner|assignee|assigned to|assignment group|resource|team|agent|actor|user|employee|author|by)( ?(user ?)?name| id)?"
weight: ["weight|amount|value|total|balance"]
order: ["seq|sequence|version|sys mod count|event (id|number)"]
