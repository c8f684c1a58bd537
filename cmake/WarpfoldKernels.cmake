# warpfold_add_kernels(<target> <file.mlir>...
#                      [ARCHITECTURES <sm_NN>...] [OPTIONS <option>...]
#                      [SHARED_RUNTIME])
#
# Compiles each NAME.mlir into the target, which can then include NAME.h, and
# links the runtime. OPTIONS go to `warpfold compile`.

function(warpfold_add_kernels target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "SHARED_RUNTIME" "" "ARCHITECTURES;OPTIONS")
  if(NOT arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "warpfold_add_kernels: name the .mlir files right after '${target}'")
  endif()
  get_target_property(type ${target} TYPE)
  if(type MATCHES "OBJECT|INTERFACE")
    message(FATAL_ERROR "warpfold_add_kernels: an ${type} cannot pass the kernels' object "
                        "files on; make '${target}' a STATIC library")
  endif()
  if(NOT arg_ARCHITECTURES)
    set(arg_ARCHITECTURES sm_75 sm_80 sm_90)
  endif()
  list(JOIN arg_ARCHITECTURES "," architectures)

  if(TARGET Warpfold::warpfold)
    set(compiler $<TARGET_FILE:Warpfold::warpfold>)
  else()
    find_program(WARPFOLD_EXECUTABLE warpfold REQUIRED)
    set(compiler ${WARPFOLD_EXECUTABLE})
  endif()

  set(directory ${CMAKE_CURRENT_BINARY_DIR}/${target}-kernels)
  file(MAKE_DIRECTORY ${directory})
  foreach(source IN LISTS arg_UNPARSED_ARGUMENTS)
    cmake_path(ABSOLUTE_PATH source NORMALIZE)
    cmake_path(GET source STEM LAST_ONLY name)
    set(stem ${directory}/${name})
    get_target_property(sources ${target} SOURCES)
    if("${stem}.o" IN_LIST sources)
      message(FATAL_ERROR "warpfold_add_kernels: '${target}' has a ${name}.h already; "
                          "give ${source} another name")
    endif()
    # Two libraries may each have a file of this name, and meet in one program.
    string(MD5 owner "${PROJECT_NAME}/${target}/${name}")
    string(MAKE_C_IDENTIFIER "warpfold_${name}_${owner}" symbol)
    add_custom_command(
      OUTPUT ${stem}.o ${stem}.h
      COMMAND ${compiler} compile ${source} --arch ${architectures} ${arg_OPTIONS}
              --emit object --symbol ${symbol} --header ${stem}.h -o ${stem}.o
      DEPENDS ${compiler} ${source}
      COMMENT "Compiling the kernels of ${name}.mlir"
      VERBATIM)
    target_sources(${target} PRIVATE ${stem}.o ${stem}.h)
  endforeach()
  target_include_directories(${target} PRIVATE ${directory})

  set(libraries Warpfold::runtime -lm)
  if(arg_SHARED_RUNTIME)
    set(libraries Warpfold::runtime_shared -lm)
  endif()
  # target_link_libraries() would bind the caller to its form with keywords.
  set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES ${libraries})
  if(type STREQUAL "STATIC_LIBRARY")
    list(TRANSFORM libraries REPLACE ".+" "$<LINK_ONLY:\\0>")
    set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_LIBRARIES ${libraries})
  endif()
endfunction()
