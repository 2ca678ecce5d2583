meson.add_install_script('install.py', prismcc.full_path(), get_option('bindir'), get_option('datadir'), get_option('mandir'))
install_data('completion.bash', rename: 'prismcc', install_dir: get_option('datadir') / 'bash-completion/completions')
install_data('../README.md', install_dir: get_option('datadir') / 'doc/prismcc')
install_subdir('../docs', install_dir: get_option('datadir') / 'doc/prismcc')
