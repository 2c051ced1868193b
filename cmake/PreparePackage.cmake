# CPack runs this on the staged files. Debian wants the man page and a changelog compressed.
set(staged ${CPACK_TEMPORARY_DIRECTORY}${CPACK_PACKAGING_INSTALL_PREFIX})
set(manual ${staged}/share/doc/stepscope)
file(COPY_FILE ${CMAKE_CURRENT_LIST_DIR}/../resources/linux/changelog ${manual}/changelog)
execute_process(COMMAND gzip -9n ${staged}/share/man/man1/stepscope.1 ${manual}/changelog COMMAND_ERROR_IS_FATAL ANY)
