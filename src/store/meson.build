library_sources += files('arrays.c', 'chunks.c', 'codec.c', 'compact.c', 'compact_writer.c',
  'copy.c', 'document.c', 'filters.c', 'layout.c', 'manifest.c', 'reader.c', 'sweep.c',
  'vectors.c', 'writer.c')
library_dependencies += [dependency('libzstd', version: '>=1.4'),
  dependency('libxxhash', version: '>=0.8')]
subdir('verify')
