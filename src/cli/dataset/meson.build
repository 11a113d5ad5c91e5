cli_sources += files('claim.c', 'coin_record.c', 'duplicates.c', 'edges.c', 'flat.c', 'generator.c',
  'large.c', 'lock.c', 'manifest.c', 'names.c', 'reader.c', 'recipe.c', 'search_record.c',
  'stream.c', 'sums.c', 'verify.c', 'write.c', 'wrong.c')
cli_dependencies += [dependency('nettle'), dependency('libxxhash', version: '>=0.8')]
