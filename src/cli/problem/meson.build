cli_sources += files('answer.c', 'cost_source.c', 'dry_run.c', 'engine.c', 'input.c', 'preview.c',
  'summary.c', 'task.c')
