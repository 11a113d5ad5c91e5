library_sources += files('coins.c', 'context.c', 'sequence.c', 'solve.c', 'store.c')
