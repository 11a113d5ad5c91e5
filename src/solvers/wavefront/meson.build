library_sources += files('plan.c', 'schedule.c', 'solver.c', 'wavefront.c')
subdir('kernel')
subdir('tiles')
