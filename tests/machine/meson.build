machine_tests = {}
foreach name : ['limits', 'hardware', 'team', 'arena']
  program = executable('test-' + name, 'test_@0@.c'.format(name),
    dependencies: testing)
  test(name, program, suite: 'machine')
  machine_tests += {name: program}
endforeach

places = executable('test-places', 'test_places.c', dependencies: testing)
foreach setting : ['OMP_PROC_BIND=spread', 'OMP_PROC_BIND=close', 'KMP_AFFINITY=compact']
  test('places with ' + setting, places, env: setting, suite: 'machine')
endforeach

without_numa = executable('without-numa', 'without_numa.c', include_directories: '..')
test('arena without binding', without_numa, args: machine_tests['arena'], suite: 'machine')

if host_machine.cpu_family() == 'x86_64'
  # A set needs what its flags name, and those of these that they imply.
  implicit_features = ['sse3', 'ssse3', 'sse4.1', 'sse4.2', 'popcnt', 'avx', 'avx2', 'fma', 'bmi',
    'bmi2', 'avx512f', 'avx512bw', 'avx512cd']
  feature_lists = []
  foreach isa : ['avx2', 'avx512']
    features = []
    foreach flag : instruction_sets[isa]
      features += flag.substring(2)
    endforeach
    foreach feature : implicit_features
      macro = '__@0@__'.format(feature.underscorify().to_upper())
      # The caller's own flags may imply more, but then the whole program needs that.
      if cc.get_define(macro, args: instruction_sets[isa]) != '' and cc.get_define(macro) == ''
        features += feature
      endif
    endforeach
    feature_lists += '-DFEATURES_@0@="@1@"'.format(isa, '","'.join(features))
  endforeach
  test('cpu', executable('test-cpu', 'test_cpu.c', c_args: feature_lists, dependencies: testing),
    suite: 'machine')
endif
