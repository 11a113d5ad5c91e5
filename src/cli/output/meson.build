cli_sources += files('output_file.c', 'print.c')
