find_program(GNOMON_PYTHON python3 HINTS /usr/bin REQUIRED)  # glad needs it too.

set(folders "$<TARGET_PROPERTY:gnomon::gnomon,INTERFACE_INCLUDE_DIRECTORIES>"
            "$<TARGET_PROPERTY:gnomon::debug,INTERFACE_INCLUDE_DIRECTORIES>")
add_test(NAME manual.Snippets COMMAND_EXPAND_LISTS
         COMMAND ${GNOMON_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/snippets.py ${CMAKE_CXX_COMPILER}
                 "-I$<JOIN:${folders},;-I>")
