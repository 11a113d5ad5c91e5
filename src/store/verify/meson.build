library_sources += files('cells.c', 'checks.c', 'dense.c', 'mixed.c', 'proof.c', 'rising.c',
  'verify.c')
