library_sources += files('resident.c', 'spill.c', 'spill_plan.c', 'swap.c', 'tiling.c')
