# The warnings that every target of the project is built with.

option(WARPFOLD_WERROR "Treat warnings as errors" OFF)

add_compile_options("$<$<COMPILE_LANGUAGE:C,CXX>:-Wall;-Wextra;-Wno-unused-parameter>")
if(WARPFOLD_WERROR)
  add_compile_options($<$<COMPILE_LANGUAGE:C,CXX>:-Werror>)
endif()
