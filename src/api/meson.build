library_sources += files('coins.c', 'context.c', 'solve.c', 'store.c')
