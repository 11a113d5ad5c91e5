library_sources += files('comparison.c', 'corners.c', 'guesses.c', 'midpoint.c', 'play.c',
  'sequence.c', 'solution.c', 'walk.c')
