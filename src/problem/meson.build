library_sources += files('bound.c', 'create.c', 'doubles.c', 'input.c', 'labels.c', 'problem.c', 'rules.c',
  'scale.c', 'units.c')
