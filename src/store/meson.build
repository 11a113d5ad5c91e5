library_sources += files('codec.c', 'document.c', 'layout.c', 'manifest.c', 'reader.c',
  'sweep.c', 'vectors.c', 'verify_cells.c', 'verify_chunks.c', 'writer.c')
library_dependencies += [dependency('libzstd'), dependency('libxxhash', version: '>=0.8')]
