# Each folder adds to these.
cli_sources = []
cli_dependencies = [dependency('threads'), cc.find_library('m'), base_dependencies]

foreach folder : ['costs', 'options', 'process', 'output', 'problem', 'coins', 'strategy',
                  'batch', 'dataset', 'grade', 'export', 'bisect', 'commands']
  subdir(folder)
endforeach

# Everything but main, so that fuzz targets can link it.
cli_library = static_library('hilo-cli', cli_sources,
  c_args: [strict_warnings, fuzzer_coverage],
  include_directories: internal_includes,
  dependencies: cli_dependencies)
cli_parts = declare_dependency(link_with: [cli_library, base_library, libhilo],
  include_directories: internal_includes,
  dependencies: cli_dependencies)

hilo_program = executable('hilo', 'main.c',
  c_args: strict_warnings,
  dependencies: cli_parts,
  install_rpath: get_option('prefix') / get_option('libdir'),
  install: true)

# It runs a program during the build, which a cross build may not be able to, and which a
# sanitizer's build has no use for.
if meson.can_run_host_binaries() and get_option('b_sanitize') == 'none'
  subdir('manual')
endif
