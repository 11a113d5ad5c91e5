library_sources += files('comparison.c', 'corners.c', 'extractor.c', 'guess_map.c', 'guesses.c',
  'midpoint.c', 'operands.c', 'play.c', 'sequence.c', 'solution.c', 'walk.c')
