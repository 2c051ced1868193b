# CPack runs this on the staged files. Debian wants the man page compressed.
set(staged ${CPACK_TEMPORARY_DIRECTORY}${CPACK_PACKAGING_INSTALL_PREFIX})
execute_process(COMMAND gzip -9n ${staged}/share/man/man1/stepscope.1 COMMAND_ERROR_IS_FATAL ANY)
