library_sources += files('coins.c', 'cycle.c', 'extend.c', 'finite.c', 'game.c', 'sieve.c',
  'squares.c', 'tape.c')
