library_sources += files('solvers.c')

subdir('budget')
subdir('corners')
subdir('reference')
subdir('wavefront')
