cli_sources += files('answer.c', 'rule.c', 'takes.c')
