# These include a kernel's source, to reach its bounds.
foreach objective : ['worst', 'expected']
  name = objective + '_bounds'
  test(name,
    executable(name, 'test_@0@.c'.format(name),
      c_args: variant_flags[objective + '32_portable'],
      dependencies: testing),
    suite: ['solvers', 'wavefront'])
endforeach
