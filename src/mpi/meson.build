mpi = dependency(get_option('mpi_packages'), include_type: 'system', required: get_option('mpi'))

# It holds its own copy of the library, whose insides it uses.
if mpi.found()
  executable('hilo-mpi', 'main.c', 'network.c', 'roll_call.c', 'watchdog.c',
    c_args: strict_warnings,
    link_with: cli_library,
    dependencies: [hilo_cluster, cli_dependencies, mpi],
    install: true)
endif
