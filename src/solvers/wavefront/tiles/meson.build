library_sources += files('resident.c', 'shelf.c', 'spill.c', 'spill_plan.c', 'tiling.c')
