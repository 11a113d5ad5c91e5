cli_sources += files('affinity.c', 'heap.c', 'pipeline.c', 'progress.c', 'report.c', 'signals.c')
