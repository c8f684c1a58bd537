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
