cli_sources += files('dot.c', 'json.c', 'text.c', 'tree.c', 'words.c')
