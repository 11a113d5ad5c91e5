subdir('budget')
subdir('reference')
subdir('wavefront')
