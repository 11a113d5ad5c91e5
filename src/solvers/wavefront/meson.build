library_sources += files('schedule.c', 'table.c', 'wavefront.c')
subdir('kernel')
subdir('tiles')
