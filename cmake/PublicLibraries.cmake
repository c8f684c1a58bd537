# Makes libwarpfold, static and shared, from the target warpfold-runtime. Both
# hold one prelinked object whose only global symbols are the wf_ functions, so
# nothing in it can clash with a program's own Boost, JSON or C++ templates.

# objcopy can hide neither symbols in bitcode nor GCC's unique ones.
target_compile_options(warpfold-runtime PRIVATE
  -fno-lto $<$<CXX_COMPILER_ID:GNU>:-fno-gnu-unique>)
set_target_properties(warpfold-runtime PROPERTIES INTERPROCEDURAL_OPTIMIZATION OFF)

# With its section groups, a program's linker would drop the object's copy of an
# inline function for the program's own, which a hidden symbol cannot reach.
set(object ${CMAKE_CURRENT_BINARY_DIR}/warpfold.o)
add_custom_command(
  OUTPUT ${object}
  COMMAND ${CMAKE_LINKER} -r -o ${object}.open
          --whole-archive $<TARGET_FILE:warpfold-runtime> --no-whole-archive
          $<$<BOOL:${WARPFOLD_CPU_DEVICE}>:${WARPFOLD_BOOST_CONTEXT}>
  COMMAND ${CMAKE_OBJCOPY} --remove-section=.group --wildcard
          --keep-global-symbol=wf_* ${object}.open ${object}
  BYPRODUCTS ${object}.open
  DEPENDS warpfold-runtime
  COMMAND_EXPAND_LISTS VERBATIM)
add_custom_target(warpfold-prelink DEPENDS ${object})

function(warpfold_add_public_library target kind public_name)
  add_library(${target} ${kind} ${object})
  add_library(Warpfold::${public_name} ALIAS ${target})
  add_dependencies(${target} warpfold-prelink)
  set_target_properties(${target} PROPERTIES
    OUTPUT_NAME warpfold EXPORT_NAME ${public_name} LINKER_LANGUAGE CXX)
  target_include_directories(${target} INTERFACE
    $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
  target_link_libraries(${target} PRIVATE -lm -lpthread ${CMAKE_DL_LIBS})
endfunction()

warpfold_add_public_library(warpfold-static STATIC runtime)
warpfold_add_public_library(warpfold-shared SHARED runtime_shared)

# A C compiler does not link the C++ library unasked.
set(cxx_library ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
list(FILTER cxx_library INCLUDE REGEX "c\\+\\+")
foreach(library IN LISTS cxx_library)
  target_link_libraries(warpfold-static INTERFACE
    $<$<NOT:$<LINK_LANGUAGE:CXX>>:${library}>)
endforeach()
set_target_properties(warpfold-static PROPERTIES WARPFOLD_CXX_LIBRARY "${cxx_library}")

# The threads of the CPU device live on, and so must their code.
target_link_options(warpfold-shared PRIVATE LINKER:-z,nodelete)

# The soname changes only if warpfold.h ever breaks a program.
set_target_properties(warpfold-shared PROPERTIES VERSION ${WARPFOLD_VERSION} SOVERSION 0)
