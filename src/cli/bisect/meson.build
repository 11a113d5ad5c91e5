cli_sources += files('driver.c', 'git.c', 'history.c', 'plan.c', 'prices.c')
