subdir('preprocessor')
