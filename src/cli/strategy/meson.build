cli_sources += files('choice.c', 'dot.c', 'explain.c', 'json.c', 'narrator.c', 'text.c', 'tree.c',
  'words.c')
