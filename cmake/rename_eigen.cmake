# Gives the Eigen functions in LIBRARY names of their own. The linker keeps one copy of each template
# function, and a user's copy that was built with another -march rounds differently and expects
# another alignment.
execute_process(COMMAND "${NM}" --defined-only "${LIBRARY}" OUTPUT_VARIABLE table
  COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL " _ZZ?NK?5Eigen[^\n]*" symbols "${table}")
list(REMOVE_DUPLICATES symbols)
list(TRANSFORM symbols REPLACE "^ (.+)$" "\\1 \\1.fuseloop\n")
file(WRITE "${LIBRARY}.names" "# Old and new names.\n" ${symbols})
execute_process(COMMAND "${OBJCOPY}" "--redefine-syms=${LIBRARY}.names" "${LIBRARY}"
  COMMAND_ERROR_IS_FATAL ANY)
