cli_sources += files('command.c', 'program.c', 'topology.c')

# The search game
cli_sources += files('check.c', 'solve.c', 'table.c')

# Strategies
cli_sources += files('bisect.c', 'play.c', 'sequence.c', 'strategy.c')

# Stored tables
cli_sources += files('export.c', 'verify.c')

# Many problems
cli_sources += files('batch.c', 'dataset.c', 'grade.c')

# The coin game
cli_sources += files('coins.c')
