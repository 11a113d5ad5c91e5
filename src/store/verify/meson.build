library_sources += files('cells.c', 'chunks.c', 'mixed.c', 'proof.c', 'rising.c')
