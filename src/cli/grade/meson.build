cli_sources += files('answers.c', 'marks.c', 'suspects.c', 'verdict.c')
