library_sources += files('coins.c', 'context.c', 'estimate.c', 'extract.c', 'solve.c', 'store.c')
