cli_sources += files('affinity.c', 'child.c', 'heap.c', 'input_file.c', 'pipeline.c',
  'progress.c', 'report.c', 'signals.c', 'typed_line.c')
