# The man page and the bash completion are filled in from the tables that the parser reads.
foreach name, page : {
  'man': ['hilo.1.in', 'hilo.1', get_option('mandir') / 'man1'],
  'completion': ['completion.bash', 'hilo', get_option('datadir') / 'bash-completion/completions'],
}
  writer = executable('write-' + name, name + '.c', c_args: strict_warnings, dependencies: cli_parts)
  tables = custom_target(output: name + '.tables', command: writer, capture: true)
  custom_target(input: [page[0], tables], output: page[1],
    command: ['sed', '-e', 's/@VERSION@/' + meson.project_version() + '/',
      '-e', '/@TABLES@/r @INPUT1@', '-e', '/@TABLES@/d', '@INPUT0@'],
    capture: true,
    install: true,
    install_dir: page[2])
endforeach
