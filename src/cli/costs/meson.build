cli_sources += files('column.c', 'cost_file.c', 'encoding.c', 'header.c',
  'list.c', 'notation.c', 'rows.c', 'survey.c', 'table.c')
cli_dependencies += [dependency('iconv'), cc.find_library('csv', has_headers: 'csv.h')]
