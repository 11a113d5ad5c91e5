cli_sources += files('affinity.c', 'pipeline.c', 'progress.c', 'report.c', 'signals.c')
