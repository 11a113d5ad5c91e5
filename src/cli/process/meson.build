cli_sources += files('affinity.c', 'heap.c', 'input_file.c', 'pipeline.c', 'progress.c', 'report.c',
  'signals.c')
