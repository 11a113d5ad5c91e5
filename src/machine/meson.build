library_sources += files('affinity.c', 'arena.c', 'cgroup.c', 'cpu.c', 'hardware.c', 'loop.c',
  'machine.c', 'memory.c', 'placement.c', 'region.c', 'slurm.c', 'sysfile.c', 'team.c',
  'threads.c')
openmp = dependency('openmp')
library_dependencies += [dependency('hwloc', version: '>=2.5'), openmp]
