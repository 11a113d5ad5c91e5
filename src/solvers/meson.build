library_sources += files('solvers.c')

subdir('budget')
subdir('reference')
subdir('wavefront')
