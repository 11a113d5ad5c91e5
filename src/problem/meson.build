library_sources += files('bound.c', 'problem.c')
