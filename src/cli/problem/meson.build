cli_sources += files('answer.c', 'cost_source.c', 'engine.c', 'input.c', 'summary.c', 'task.c')
