foreach name : ['bends', 'ranks', 'shares']
  test(name,
    executable('cluster_' + name, 'test_@0@.c'.format(name), 'ranks.c',
      link_with: store_support,
      dependencies: [testing, hilo_cluster]),
    suite: 'cluster',
    timeout: 600)
endforeach
