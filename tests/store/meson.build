store_support = static_library('store-support', 'stores.c', dependencies: testing)

store_tests = {
  'fill': [],
  'verify': [],
  'compact': [],
  'flush': ['-Wl,--wrap=syncfs,--wrap=fsync'],
  'allocation': ['-Wl,--wrap=malloc,--wrap=calloc'],
}
foreach name, link_args : store_tests
  test('store-' + name,
    executable('test-store-' + name, 'test_' + name + '.c',
      link_args: link_args,
      link_with: store_support,
      dependencies: testing),
    suite: 'store',
    timeout: 600)
endforeach
