cli_sources += files('grid.c', 'output_file.c', 'print.c', 'temporary.c')
