test('dataset-trust',
  executable('test-dataset-trust', 'test_dataset_trust.c',
    link_args: ['-Wl,--wrap=hilo_solution_guess,--wrap=hilo_solution_summary',
                '-Wl,--wrap=hilo_coins_solve,--wrap=hilo_store_verify'],
    dependencies: [cli_parts, dependency('cmocka')],
    include_directories: '..'),
  suite: 'cli',
  timeout: 300)
