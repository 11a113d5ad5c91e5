cli_sources += files('batch.c', 'coin_request.c', 'lines.c', 'pipeline.c', 'pool.c', 'reply.c',
  'request.c', 'search_request.c', 'survey.c')
cli_dependencies += dependency('json-c', version: '>=0.16')
