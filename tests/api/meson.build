workloads = static_library('workloads', 'workloads.c', dependencies: testing)

allocators = []
foreach function : ['malloc', 'calloc', 'realloc', 'posix_memalign', 'strdup', 'strndup', 'free',
                    'mmap64', 'munmap']
  allocators += '-Wl,--wrap=' + function
endforeach

# Each with its options for the linker.
library_tests = {'allocation': allocators, 'callers': [], 'abi': []}
# A sanitizer makes system calls and takes address space of its own.
if get_option('b_sanitize') == 'none'
  library_tests += {'process': []}
endif

foreach name, link_args : library_tests
  test(name,
    executable('test-' + name, 'test_@0@.c'.format(name),
      link_with: workloads,
      link_args: link_args,
      dependencies: testing),
    suite: 'api',
    timeout: 120)
endforeach
