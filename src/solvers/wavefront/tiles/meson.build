library_sources += files('homes.c', 'resident.c', 'spill.c', 'spill_plan.c', 'swap.c', 'tiling.c')
