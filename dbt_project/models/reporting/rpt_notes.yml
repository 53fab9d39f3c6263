models:
  - name: rpt_notes
    description: One row per thing that a reader of the results should know.
    data_tests:
      - key:
          name: rpt_notes_key
          arguments: {columns: ["coalesce(process, '')", analysis, message]}
    columns: &columns
      - name: process
        data_type: varchar
        description: The process that the note is about; null if it is about all.
      - name: analysis
        data_type: varchar
        description: >-
          `source`, or the analysis that the note comes from.
      - name: topic
        data_type: varchar
        description: A short, stable name for the kind of note.
      - name: message
        data_type: varchar
        description: The note, in plain words.

sources:
  - name: inferred
    schema: "{{ 'statusflow_' if target.type == 'spark' }}inferred"
    tables:
      - name: notes
        description: What the analyses have to tell a reader of their results.
        columns: *columns
