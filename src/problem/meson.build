library_sources += files('bound.c', 'create.c', 'input.c', 'labels.c', 'problem.c', 'rules.c',
  'scale.c', 'units.c')
