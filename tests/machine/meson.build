machine_tests = {}
foreach name : ['limits', 'hardware', 'team', 'arena']
  program = executable('test-' + name, 'test_@0@.c'.format(name),
    dependencies: testing)
  test(name, program, suite: 'machine')
  machine_tests += {name: program}
endforeach

without_numa = executable('without-numa', 'without_numa.c', include_directories: '..')
test('arena without binding', without_numa, args: machine_tests['arena'], suite: 'machine')
