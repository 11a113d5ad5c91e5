cli_sources += files('batch.c', 'coin_request.c', 'lines.c', 'pipeline.c', 'pool.c', 'reply.c',
  'request.c', 'search_request.c')
