base_dependencies = [dependency('libutf8proc'), dependency('yajl', version: '>=2.1')]
library_dependencies += base_dependencies

# The program links its own copy, since the shared library hides these symbols.
base_library = static_library('hilo-base',
  'buffer.c', 'cache.c', 'duration.c',
  'error.c', 'escape.c', 'file.c', 'folder.c', 'json_reader.c',
  'json_writer.c', 'least.c', 'names.c', 'number.c', 'sized.c', 'text.c',
  c_args: [strict_warnings, fuzzer_coverage],
  include_directories: internal_includes,
  dependencies: base_dependencies,
  gnu_symbol_visibility: 'hidden',
  pic: true)
