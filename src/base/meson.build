base_dependencies = [dependency('libutf8proc')]
library_dependencies += base_dependencies

# The program links its own copy, since the shared library hides these symbols.
base_library = static_library('hilo-base',
  'buffer.c', 'cache.c', 'count.c', 'decimal.c', 'error.c', 'escape.c',
  'file.c', 'folder.c',
  'json_writer.c',
  'names.c', 'sized.c', 'text.c',
  c_args: strict_warnings,
  include_directories: internal_includes,
  dependencies: base_dependencies,
  gnu_symbol_visibility: 'hidden',
  pic: true)
