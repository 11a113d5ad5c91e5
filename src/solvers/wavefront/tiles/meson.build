library_sources += files('homes.c', 'resident.c', 'share.c', 'spill.c', 'spill_plan.c', 'swap.c',
  'tiles.c', 'tiling.c')
