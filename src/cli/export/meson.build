cli_sources += files('csv.c', 'export.c', 'heat_map.c', 'npy.c', 'samples.c', 'sheet.c')
cli_dependencies += dependency('libpng')
