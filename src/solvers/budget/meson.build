library_sources += files('budget.c', 'reach.c', 'series.c', 'shallow.c')
