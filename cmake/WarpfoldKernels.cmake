# Runs the compiler as a step of the build.

# Makes TARGET depend on OUTPUT, the PTX module of SOURCE for ARCH.
function(warpfold_compile_ptx)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" "TARGET;OUTPUT;SOURCE;ARCH" "")
  cmake_path(GET arg_OUTPUT PARENT_PATH directory)
  file(MAKE_DIRECTORY ${directory})
  add_custom_command(
    OUTPUT ${arg_OUTPUT}
    COMMAND warpfold compile ${arg_SOURCE} --arch ${arg_ARCH} -o ${arg_OUTPUT}
    DEPENDS warpfold ${arg_SOURCE}
    VERBATIM)
  target_sources(${arg_TARGET} PRIVATE ${arg_OUTPUT})
endfunction()

# Links the kernels of each source, NAME.mlir, into `target`, which can then
# include NAME.h.
function(warpfold_add_kernels target)
  set(directory ${CMAKE_CURRENT_BINARY_DIR}/${target}-kernels)
  file(MAKE_DIRECTORY ${directory})
  foreach(source IN LISTS ARGN)
    cmake_path(ABSOLUTE_PATH source)
    cmake_path(GET source STEM name)
    set(stem ${directory}/${name})
    add_custom_command(
      OUTPUT ${stem}.o ${stem}.h
      COMMAND warpfold compile ${source} --arch sm_75,sm_80,sm_90
              --emit object --header ${stem}.h -o ${stem}.o
      DEPENDS warpfold ${source}
      VERBATIM)
    target_sources(${target} PRIVATE ${stem}.o ${stem}.h)
  endforeach()
  target_include_directories(${target} PRIVATE ${directory})
  target_link_libraries(${target} PRIVATE Warpfold::runtime m)
endfunction()
