library_sources += files('builder.c', 'chain.c', 'columns.c', 'fold.c', 'forecast.c', 'queue.c',
  'solver.c', 'strips.c')
