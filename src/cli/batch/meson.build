cli_sources += files('batch.c', 'coin_request.c', 'lines.c', 'pool.c', 'reply.c',
  'request.c', 'search_request.c')
