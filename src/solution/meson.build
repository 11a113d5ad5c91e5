library_sources += files('midpoint.c', 'solution.c', 'walk.c')
